"""Zilch's tables and results. No process owns a table."""

__all__: list[str] = []
