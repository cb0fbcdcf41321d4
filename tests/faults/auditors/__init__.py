"""Auditors of the stored record, for the kill test and the simulation. They import none of `door`.

A referee plays each match through from its log, by the rules. All else that is stored must then
follow from those games: the Jackpot, the score tables, the ratings and the contests.
"""

from tests.faults.auditors import contests, cup, games, jackpot, players, ratings, standings


def audit(books):
    """Each problem begins with its subject and a colon."""
    auditors = [games, jackpot, players]
    if not books.is_being_counted and all(map(_can_be_counted, books.games.values())):
        auditors += [standings, ratings, contests, cup]
    return [problem for auditor in auditors for problem in auditor.audit(books)]


def _can_be_counted(game):
    """A result that the referee never reached is for the auditor of games to object to."""
    return not game.results or game.referee.winners is not None
