"""Faults to plant in the game, each of a kind that real programs have, to try the auditors."""

from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from door.core.dice import faces_of
from door.games.zilch.rules import turns
from door.matches import access, deadlines, fair_play, pace, play, shared_dice, talk, withdrawal
from door.players import presence
from door.scores import jackpot
from door.store import writer
from door.sysop import forgetting, merging


class Fault(NamedTuple):
    caught_by: str
    owner: object
    name: str
    spoil: object  # Given the sound thing, it returns the faulty one.

    def planted(self):
        return patch.object(self.owner, self.name, self.spoil(getattr(self.owner, self.name)))


def _now_and_then_undone(attempt):
    attempts = count(1)

    def faulty(command, tx):
        result = attempt(command, tx)
        if getattr(result, "log", "") and next(attempts) % 50 == 0:
            tx.run("ROLLBACK TO command")
        return result

    return faulty


def _now_and_then_twice(command):
    calls = count(1)

    def faulty(*args):
        if next(calls) % 20 == 0:
            command(*args)
        return command(*args)

    return faulty


def _twice(command):
    return lambda *args: (command(*args), command(*args))


def _committed_at_once(command):
    """It does no harm, unless the process dies before the rest of the move is committed."""

    def faulty(tx, *args):
        command(tx, *args)
        tx.db.commit()
        tx.run("BEGIN IMMEDIATE")
        tx.run("SAVEPOINT command")

    return faulty


def _forgotten(_):
    return lambda *args: 0


def _a_day_short(fresh_deadline):
    def faulty(tx, match):
        deadline = fresh_deadline(tx, match)
        return deadline and deadline._replace(
            due=deadline.due - 86_400 * (not match.pace.has_table)
        )

    return faulty


def _without_talk(references):
    return references.replace("remarks.player_id", "")


def _different_for_each_player(_):
    return lambda tx, contest_id, player_id, decision: (
        lambda count, sides: faces_of(player_id * 77 + decision.roll * 190, count, sides)
    )


def _open_once_begun(of):
    return lambda match, player_id: of(
        match._replace(is_private=match.is_private and not match.state), player_id
    )


FAULTS = {
    "private-game-shown": Fault("Privacy", access, "of", _open_once_begun),
    "private-talk-heard": Fault("Privacy", talk, "_REACHES_SQL", lambda _: "room = ? AND ?"),
    "lost-move": Fault("Diary", writer, "_attempt", _now_and_then_undone),
    "repeated-move": Fault("Diary", play, "act", _now_and_then_twice),
    "torn-transaction": Fault("Jackpot", jackpot, "feed", _committed_at_once),
    "no-entry": Fault("Games", turns, "points_missing", _forgotten),
    "ghosts": Fault("Lookout", presence, "release", _forgotten),
    "outage-on-the-clock": Fault("Umpire", deadlines, "restart_clocks", _forgotten),
    "unshared-dice": Fault("Contests", shared_dice, "of_entrant", _different_for_each_player),
    "day-settled-twice": Fault("Contests", settling, "_give_points", _twice),
    "event-scored-twice": Fault("Events", events, "score_rated_game", _twice),
    "every-game-rated": Fault("Ratings", fair_play, "has_played_enough_today", _forgotten),
    "short-visit": Fault("Umpire", pace, "fresh_deadline", _a_day_short),
    "half-a-merge": Fault("Upkeep", merging, "_move_the_rest", _forgotten),
    "second-go-paid": Fault("Contests", settling, "take_back_points", _forgotten),
    "talk-remembered": Fault("Traces", forgetting, "_THEIR_OWN", _without_talk),
    "opponent-left-waiting": Fault("Players", withdrawal, "withdraw", _forgotten),
    "strike-not-recounted": Fault("Standings", recounting, "recount", _forgotten),
}
