"""Groan's screens and wording."""

__all__: list[str] = []
