"""The games' rules, odds and computer players: a pure library, with no I/O, clock or English."""

__all__: list[str] = []
