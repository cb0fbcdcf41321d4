"""The only code that differs between POSIX and Windows."""

__all__: list[str] = []
