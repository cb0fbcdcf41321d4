"""The browser: a few pages over HTTP, and the game over a WebSocket."""

__all__: list[str] = []
