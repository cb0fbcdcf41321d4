"""What a screen is made of, and the renderers that draw it: cells, plain lines and HTML."""

__all__: list[str] = []
