"""Groan: one player, three eight-sided dice, and a Jackpot that everybody feeds."""

__all__: list[str] = []
