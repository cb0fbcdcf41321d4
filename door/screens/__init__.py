"""What a caller sees and does: one file a screen."""

__all__: list[str] = []
