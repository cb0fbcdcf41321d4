"""One folder a game."""

__all__: list[str] = []
