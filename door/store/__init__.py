"""The one SQLite file that every process shares: opening it, writing it, and copying it."""

__all__: list[str] = []
