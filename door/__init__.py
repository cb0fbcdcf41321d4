"""Groan & Zilch: two dice games for BBSes, with one live Jackpot for every node."""

__version__ = "1.2.0"
__all__ = ["__version__"]
