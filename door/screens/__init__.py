"""The screens, by subject. `door.routes` gives each its address."""

__all__: list[str] = []
