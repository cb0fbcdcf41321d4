"""The Jackpot, standings, ratings and seasons."""

__all__: list[str] = []
