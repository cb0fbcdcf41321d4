"""What every game is made of. Pure: no I/O, clock or English."""

__all__: list[str] = []
