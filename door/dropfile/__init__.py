"""From the file that a BBS leaves for a door to one Dropfile record."""

__all__: list[str] = []
