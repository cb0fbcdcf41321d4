"""The renderer for a browser."""

__all__: list[str] = []
