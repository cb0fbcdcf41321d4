"""The games as pure functions over frozen values: no I/O, clock or randomness of their own."""

__all__: list[str] = []
