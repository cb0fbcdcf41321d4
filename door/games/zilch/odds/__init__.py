"""Best play in Zilch."""

__all__: list[str] = []
