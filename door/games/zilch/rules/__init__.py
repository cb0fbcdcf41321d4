"""The rules of Zilch, as pure functions over frozen values."""

__all__: list[str] = []
