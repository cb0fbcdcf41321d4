"""The screens that belong to no game."""

__all__: list[str] = []
