"""What screens are made of."""

__all__: list[str] = []
