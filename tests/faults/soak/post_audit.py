"""Holding the stored games by post to the diaries of those who played them."""

from collections import Counter
from contextlib import suppress

from tests.faults.auditors import moves
from tests.faults.auditors.zilch import PostReferee
from tests.faults.soak import diary
from tests.faults.soak.diary import Entry
from tests.faults.soak.zilch_audit import ENTRY, TARGET

CHALLENGE, ACCEPT, RESIGN = "P", "Y", "L"
KEYS = {moves.SELECT: "A", moves.ROLL: "R", moves.BANK: "S", moves.RESIGN: RESIGN}


def stored_games(site):
    """For each, its players' names and its log. The second name is None until somebody accepts."""
    seats = (
        "SELECT iif(is_pending, NULL, label) FROM seats LEFT JOIN players ON id = player_id"
        " WHERE match_id = ? ORDER BY place"
    )
    return [
        ([name for (name,) in site.sql(seats, number)], log)
        for number, log in site.sql(
            "SELECT id, log FROM matches WHERE pace = 'by post' ORDER BY id"
        )
    ]


class PostAudit:
    """`diaries` are by name. Each player has one game at a time."""

    def __init__(self, games, diaries):
        self.problems, self.figures = [], Counter()
        stored = {name: [] for name in diaries}
        for names, log in games:
            for name, entries in zip(names, _as_told(log), strict=True):
                if name:
                    stored[name] += entries
        for name, entries in diaries.items():
            if disagreement := diary.disagreement(entries, stored[name]):
                self.problems.append(f"Post: {name} {disagreement}")
            self.figures += diary.figures(entries, stored[name], "by post")
            self.figures["resignations by post"] += sum(one.key == RESIGN for one in stored[name])


def _as_told(log):
    """The diary that each of its players should have."""
    referee, entries = PostReferee(TARGET, ENTRY), ([Entry(CHALLENGE)], [Entry(ACCEPT)])
    with suppress(moves.AgainstTheRules):  # The auditor of games reports that.
        for move in moves.read(log):
            scores, turn = tuple(referee.scores.values()), referee.turn
            points = turn.points
            referee.follow(move)
            told = _words(move, turn, turn.points - points, referee)
            entries[move.place].append(Entry(KEYS[move.letter], scores, told))
    return entries


def _words(move, turn, kept, referee):
    faces = " ".join(move.dice)
    if move.letter == moves.RESIGN:
        return ""
    if move.letter == moves.SELECT:
        return f"Selected {turn.keep()}"
    if move.letter == moves.BANK:
        return f"banked {turn.points + turn.keep()}"
    if turn is referee.turn:
        return f"kept {kept} and rolled {faces}" if kept else f"rolled {faces}"
    if referee.players[move.place].zilches:
        return f"rolled {faces} - ZILCH! {turn.points} lost"
    return f"rolled {faces} - a third ZILCH! Back to zero"
