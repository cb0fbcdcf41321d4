"""The public name of Zilch's scoring."""

from door.games.zilch.rules.scoring import score_keep

__all__ = ["score_keep"]
