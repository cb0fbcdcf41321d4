"""One caller's visit: sign-in, time limits, and which screen is next."""

__all__: list[str] = []
