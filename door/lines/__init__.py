"""The ways in: one file each, all giving the same small Line."""

__all__: list[str] = []
