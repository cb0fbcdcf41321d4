"""What the sysop reads and runs: reports, bulletins, checks and entries for a BBS."""

__all__: list[str] = []
