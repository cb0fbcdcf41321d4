"""Cells, diffing, keys, character sets and art. Knows no game."""

__all__: list[str] = []
