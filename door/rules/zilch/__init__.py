"""Zilch: two to twelve players, six dice, and a race to the target."""

from door.rules.zilch.scoring import score_keep

__all__ = ["score_keep"]

SEATS = 12
TARGET = 10_000
ENTRY = 500
TURNS_A_VISIT = 5
BIG_TURN = 5000
COMEBACK = 1500
