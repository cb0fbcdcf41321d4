"""Changing a table: load it, apply a rule, store it, and tell every process.

A table has a version and a deadline. Any process may act on the deadline, and because it does
so inside the write transaction, on the table as it then is, that happens once.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from door.errors import Refusal
from door.games.zilch import computers
from door.games.zilch.rules import seating, turns
from door.games.zilch.rules.position import position_at
from door.games.zilch.rules.table import Phase, Table
from door.store.transaction import Broadcast, Transaction
from door.store.zilch import codec, decisions, results
from door.store.zilch.seats import INVITATION_TOPIC, IS_CONNECTED_SQL, LOBBY_TOPIC
from door.strategy import coach

COMPUTER_SECONDS = 0.9
BETWEEN_TURNS_SECONDS = 1.8  # Long enough to take in a Zilch.
HURRIED_COMPUTER_SECONDS = 0.1
PAUSE_SECONDS = 300
REMATCH_SECONDS = 900
# Later than this, nothing was running or the file was locked, which is no fault of the player's.
EXCUSED_SECONDS = 10


class Snapshot(NamedTuple):
    id: int
    number: int
    version: int
    due: float | None  # On the monotonic clock.
    table: Table


def topic(table_id: int) -> str:
    return f"table {table_id}"


def talk_topic(table_id: int) -> str:
    return f"talk {table_id}"


@lru_cache(maxsize=16)  # All the screens at a table read the same event.
def from_event(event: Broadcast) -> Snapshot:
    table_id, number, version, due, state = event.details()
    return Snapshot(table_id, number, version, due, codec.decode(state))


def find(tx: Transaction, table_id: int) -> Snapshot | None:
    row = tx.row(
        "SELECT number, version, iif(clock_set > ?, -1e9, due), state"
        " FROM zilch_tables WHERE id = ?",
        tx.monotonic + 1,  # A clock from the future was set before the machine last started.
        table_id,
    )
    return row and Snapshot(table_id, row[0] or 0, row[1], row[2], codec.decode(row[3]))


def load(tx: Transaction, table_id: int) -> Snapshot:
    if snapshot := find(tx, table_id):
        return snapshot
    raise Refusal("That table has closed.")


def change(tx: Transaction, table_id: int, rule: Callable[[Table], Table]) -> Snapshot:
    before = load(tx, table_id)
    return _save(tx, before, rule(_with_roll_called(tx, before)))


def act(
    tx: Transaction, table_id: int, player_id: int, rule: Callable[[Table, int], Table]
) -> Snapshot:
    """Apply a rule at the player's own place."""

    def at_place(table: Table) -> Table:
        if (place := table.place_of(player_id)) is None:
            raise Refusal("You are only watching. You can join the next game.")
        return rule(table, place)

    return change(tx, table_id, at_place)


def roll(tx: Transaction, table_id: int, player_id: int) -> Snapshot:
    return _decide(tx, table_id, player_id, rolls_on=True)


def stop(tx: Transaction, table_id: int, player_id: int) -> Snapshot:
    return _decide(tx, table_id, player_id, rolls_on=False)


def _decide(tx: Transaction, table_id: int, player_id: int, *, rolls_on: bool) -> Snapshot:
    def rule(table: Table, place: int) -> Table:
        after = turns.roll(table, place, tx.dice) if rolls_on else turns.stop(table, place)
        if table.turn.selection_points:
            decisions.note(tx, table_id, table, rolls_on=rolls_on)
        return after

    return act(tx, table_id, player_id, rule)


def advise(tx: Transaction, table_id: int, player_id: int) -> str:
    """Select the dice that the coach would keep, mark the game, and give the coach's reasons."""
    sentence = ""

    def rule(table: Table, place: int) -> Table:
        nonlocal sentence
        if not tx.settings.coach:
            raise Refusal("The sysop has turned the coach off.")
        if table.is_rated:
            raise Refusal("There is no coach in a rated game.")
        turns.require_rolled(table, place)
        choice, sentence = coach.on_zilch(position_at(table))
        return turns.select(table, place, choice.keep).with_seat(place, was_coached=True)

    act(tx, table_id, player_id, rule)
    return sentence


def start(tx: Transaction, table_id: int, player_id: int) -> Snapshot:
    return act(tx, table_id, player_id, lambda table, _: seating.start(table, tx.dice))


def attend(tx: Transaction, table_id: int) -> None:
    """Do whatever is due at a table, if anything still is."""
    before = find(tx, table_id)
    if before is None:
        return
    table = _with_roll_called(tx, before)
    if before.due is None or before.due > tx.monotonic or table.decisions != before.table.decisions:
        _save(tx, before, table)
    elif table.phase is Phase.OVER:
        tx.run("DELETE FROM zilch_tables WHERE id = ?", table_id)
    else:
        _save(tx, before, _when_due(tx, table_id, table, late=tx.monotonic - before.due))


def _when_due(tx: Transaction, table_id: int, table: Table, late: float) -> Table:
    if table.phase is Phase.PAUSED:
        return seating.stop_waiting(table)
    if not table[table.current].player:
        return computers.step(table, tx.dice)
    if late > EXCUSED_SECONDS:
        return table.but(decisions=table.decisions + 1)
    decisions.note(tx, table_id, table, rolls_on=None)
    return turns.time_out(table)


def _with_roll_called(tx: Transaction, snapshot: Snapshot) -> Table:
    connected = tx.rows(
        f"SELECT player_id FROM zilch_seats WHERE table_id = ? AND {IS_CONNECTED_SQL}", snapshot.id
    )
    return seating.call_roll(snapshot.table, {player_id for (player_id,) in connected})


def _seconds_allowed(table: Table) -> float:
    if table.phase is Phase.PAUSED:
        return PAUSE_SECONDS
    if table.phase is Phase.OVER:
        return REMATCH_SECONDS
    if table[table.current].player:
        return table.rules.clock_seconds
    if table.is_hurried:
        return HURRIED_COMPUTER_SECONDS
    return COMPUTER_SECONDS if table.turn.dice else BETWEEN_TURNS_SECONDS


def _save(tx: Transaction, before: Snapshot, table: Table) -> Snapshot:
    if table == before.table:
        return before
    if table.phase is Phase.WAITING and not table.people():
        table = Table(table.rules, phase=Phase.OVER, decisions=1)
    after = before._replace(version=before.version + 1, table=table)
    if table.decisions != before.table.decisions:
        after = after._replace(due=tx.monotonic + _seconds_allowed(table))
    state = codec.encode(table)
    tx.run(
        "UPDATE zilch_tables SET version = ?, state = ?, due = ?, number = iif(?, NULL, number),"
        " clock_set = iif(?, ?, clock_set) WHERE id = ?",
        *(after.version, state, after.due, table.phase is Phase.OVER),
        *(after.due != before.due, tx.monotonic, after.id),
    )
    tx.broadcast(topic(after.id), (after.id, after.number, after.version, after.due, state))
    if _company(table) != _company(before.table):
        _refile_seats(tx, after)
        tx.broadcast(LOBBY_TOPIC)
    if before.table.phase is Phase.WAITING and table.phase is not Phase.WAITING:
        tx.broadcast(INVITATION_TOPIC, (after.id, ""))
    if before.table.is_under_way and table.phase is Phase.OVER:
        results.record(tx, after.id, table)
    return after


def _company(table: Table) -> object:
    return table.phase, [(seat.player, seat.is_dropped) for seat in table.contenders().values()]


def _refile_seats(tx: Transaction, snapshot: Snapshot) -> None:
    tx.run("DELETE FROM zilch_seats WHERE table_id = ?", snapshot.id)
    if snapshot.table.phase is not Phase.OVER:
        for seat in snapshot.table.people().values():
            tx.insert(
                "zilch_seats",
                player_id=seat.player,
                table_id=snapshot.id,
                is_dropped=seat.is_dropped,
            )
