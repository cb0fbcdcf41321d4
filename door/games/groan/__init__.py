"""Groan."""

__all__: list[str] = []
