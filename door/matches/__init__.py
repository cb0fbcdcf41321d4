"""Everything played is a match: seats, the move log, pace and deadlines."""

__all__: list[str] = []
