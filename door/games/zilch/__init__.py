"""Zilch."""

__all__: list[str] = []
