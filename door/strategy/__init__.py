"""Odds, advice and computer players. Uses the rules and nothing else."""

__all__: list[str] = []
