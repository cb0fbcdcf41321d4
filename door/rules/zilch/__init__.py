"""Zilch: two to twelve players, six dice, and a race to the target."""

from door.games.zilch.rules.scoring import score_keep

__all__ = ["score_keep"]
