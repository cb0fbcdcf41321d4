"""Groan & Zilch: two dice games for BBSes, with one live Jackpot for every node."""

__version__ = "2.0.0"
__all__ = ["__version__"]
