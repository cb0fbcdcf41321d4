"""Best play in Groan."""

__all__: list[str] = []
