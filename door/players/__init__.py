"""Identity, accounts, bans and presence."""

__all__: list[str] = []
