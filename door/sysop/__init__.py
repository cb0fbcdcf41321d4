"""What the sysop reads and runs: reports, bulletins, upkeep."""

__all__: list[str] = []
