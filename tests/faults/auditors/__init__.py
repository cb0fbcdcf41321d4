"""Auditors of the stored record, for the kill test and the simulation. They import none of `door`.

A referee plays each match through from its log, by the rules. All else that is stored must then
follow from those games: the Jackpot, the score tables, the ratings and the contests.
"""

from tests.faults.auditors import contests, cup, games, jackpot, players, ratings, standings


def audit(books):
    """Each problem begins with its subject and a colon."""
    auditors = [games, jackpot, players]
    is_fouled = any(game.foul for game in books.games.values())  # Then it has no result to count.
    if not (books.is_being_counted or is_fouled):
        auditors += [standings, ratings, contests, cup]
    return [problem for auditor in auditors for problem in auditor.audit(books)]
