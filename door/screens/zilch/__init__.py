"""Zilch's lobby and table."""

__all__: list[str] = []
