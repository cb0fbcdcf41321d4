"""Faults to plant in the game, each of a kind that real programs have, to try the auditors."""

from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from door.matches import access, cup, deadlines, fair_play, play, talk, withdrawal
from door.players import presence
from door.rules import par
from door.rules.zilch import turns
from door.scores import calendar, contests, jackpot, moving, record, results, scoring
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


def _a_day_short(due):
    return lambda tx, wait: due(tx, wait._replace(seconds=wait.seconds - 86_400))


def _without_talk(references):
    return references.replace("remarks.player_id", "")


def _on_other_dice(play_for_par):
    return lambda rules, opening, _, *rest: play_for_par(rules, opening, [], *rest)


def _rolling_on(safest_action):
    return lambda state: turns.ROLL if safest_action(state) == turns.STOP else safest_action(state)


def _but_for_the_closed(out_of_step):
    return lambda tx, most: [one for one in out_of_step(tx, most) if not one.is_closed]


def _all_time_only(tables_of):
    return lambda *args: {table for table in tables_of(*args) if not table.contest_id}


def _open_once_begun(of):
    return lambda match, player_id: of(
        match._replace(is_private=match.is_private and not match.state), player_id
    )


FAULTS = {
    "private-game-shown": Fault("Privacy", access, "of", _open_once_begun),
    "private-talk-heard": Fault("Privacy", talk, "_REACHES_SQL", lambda _: "room = ?1 AND ?2"),
    "lost-move": Fault("Diary", writer, "_attempt", _now_and_then_undone),
    "repeated-move": Fault("Diary", play, "act", _now_and_then_twice),
    "torn-transaction": Fault("Jackpot", jackpot, "feed", _committed_at_once),
    "no-entry": Fault("Games", turns, "points_missing", _forgotten),
    "ghosts": Fault("Lookout", presence, "release", _forgotten),
    "outage-on-the-clock": Fault("Umpire", deadlines, "restart_clocks", _forgotten),
    "par-on-other-dice": Fault("Contests", par, "play", _on_other_dice),
    "three-cup-games": Fault("Cup", cup, "MOST_AT_ONCE", lambda most: most + 1),
    "door-never-banks": Fault("Games", turns, "safest_action", _rolling_on),
    "points-given-twice": Fault("Contests", scoring, "_add_points", _twice),
    "event-not-scored": Fault("Events", results, "_enter_in_events", lambda _: lambda *args: []),
    "every-game-rated": Fault("Ratings", fair_play, "has_played_enough_today", _forgotten),
    "short-visit": Fault("Umpire", calendar, "due", _a_day_short),
    "half-a-merge": Fault("Players", merging, "_move_the_rest", _forgotten),
    "second-go-paid": Fault("Contests", moving, "_set_second_goes_aside", _forgotten),
    "talk-remembered": Fault("Traces", forgetting, "_THEIR_OWN", _without_talk),
    "opponent-left-waiting": Fault("Players", withdrawal, "withdraw", _forgotten),
    "season-not-recounted": Fault("Standings", record, "tables_of", _all_time_only),
    "closed-for-good": Fault("Lookout", contests, "out_of_step", _but_for_the_closed),
    "title-withheld": Fault("Standings", scoring, "crown", _forgotten),
}
