"""From the file that a BBS leaves for a door to one Caller record."""

__all__: list[str] = []
