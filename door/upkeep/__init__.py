"""Keeping order: what the sysop can see of players and do to them, in the door or from a shell."""

__all__: list[str] = []
