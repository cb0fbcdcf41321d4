"""A match as rows, and as the broadcast that carries those rows to other processes."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from door.core.game import Event
from door.core.plugin import Games, Pace, Plugin
from door.errors import Refusal
from door.matches import topics
from door.matches.match import Deadline, Match, Phase, Report, Seat
from door.store.transaction import Broadcast, Transaction

_MATCH_COLUMNS = (
    "id, game, format, options, clock_seconds, is_by_post, phase, table_number, state, opening,"
    " log, recent, due, due_at, is_hurried, began_at, ended_at, version, contest_id,"
    " opener_id, is_private, is_unrated, previous_id, room"
)
_SEAT_COLUMNS = (
    "player_id, computer, pose, is_dropped, has_resigned, coached, score, has_won, is_pending"
)
_WIDTH = _MATCH_COLUMNS.count(",") + 1
_LOAD = (
    f"SELECT {', '.join(f'matches.{name}' for name in _MATCH_COLUMNS.split(', '))},"
    " (SELECT CASE kind WHEN 'day' THEN 'Daily' ELSE name END FROM contests WHERE id = contest_id),"
    " (SELECT group_concat(player_id) FROM removals WHERE match_id = matches.id),"
    " (SELECT group_concat(player_id) FROM seats WHERE match_id = previous_id"
    "  AND phase = 'waiting'),"
    f" place, coalesce(label, seats.name), {_SEAT_COLUMNS}, guest_of NOT NULL"
    " FROM matches JOIN seats ON match_id = matches.id LEFT JOIN players ON players.id = player_id"
    " WHERE matches.id = ? AND NOT is_damaged ORDER BY place"
)
_compact = json.JSONEncoder(separators=(",", ":")).encode
_options = lru_cache(maxsize=64)(json.loads)

log = logging.getLogger(__name__)


class Unreadable(Refusal):
    def __init__(self, match_id: int, cause: Exception) -> None:
        super().__init__(f"Game {match_id} is damaged, and cannot be opened.")
        self.cause = cause


def find(tx: Transaction, match_id: int) -> Match | None:
    rows = tx.rows(_LOAD, match_id)
    try:
        return (
            _match(tx.games, rows[0][: _WIDTH + 3], [row[_WIDTH + 3 :] for row in rows])
            if rows
            else None
        )
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(match_id, error) from error


def load(tx: Transaction, match_id: int) -> Match:
    if match := find(tx, match_id):
        return match
    raise Refusal("That table has closed.")


def readable(tx: Transaction, query: str, *values: object) -> Iterator[Match]:
    """The matches whose ids the query gives."""
    return each_readable(tx, [match_id for (match_id,) in tx.rows(query, *values)])


def each_readable(tx: Transaction, match_ids: Iterable[int]) -> Iterator[Match]:
    """One that is damaged must not hide the rest."""
    for match_id in match_ids:
        try:
            if match := find(tx, match_id):
                yield match
        except Unreadable:
            continue


def rematch_of(tx: Transaction, match: Match) -> Match | None:
    return next(readable(tx, "SELECT rematch FROM matches WHERE id = ?", match.id), None)


def find_or_retire(tx: Transaction, match_id: int) -> Match | None:
    """A damaged match is kept for the sysop, but no longer holds a table or its players."""
    try:
        return find(tx, match_id)
    except Unreadable as unreadable:
        log.error("%s It is retired: %r", unreadable, unreadable.cause)
    tx.run(
        "UPDATE matches SET is_damaged = 1, table_number = NULL, due = NULL, due_at = NULL"
        " WHERE id = ?",
        match_id,
    )
    tx.run("UPDATE seats SET ended_at = coalesce(ended_at, ?) WHERE match_id = ?", tx.now, match_id)
    tx.broadcast(topics.match_topic(match_id))
    tx.broadcast(topics.LOBBY_TOPIC)
    return None


def insert(tx: Transaction, match: Match) -> Match:
    marks = ", ".join("?" * (_WIDTH - 1))
    sql = f"INSERT INTO matches ({_MATCH_COLUMNS}) VALUES (NULL, {marks})"
    return match._replace(id=tx.run(sql, *_row(match)[1:]).lastrowid or 0)


def update(tx: Transaction, before: Match, after: Match) -> None:
    """A column in an index is written only when it changes, as most moves change none."""
    tx.run(
        "UPDATE matches SET state = ?, log = ?, recent = ?, version = ? WHERE id = ?",
        *(_state(after), after.log, _recent(after), after.version, after.id),
    )
    if _outline(after) != _outline(before) or after.options is not before.options:
        tx.run(
            "UPDATE matches SET (phase, table_number, opening, due, due_at, is_hurried,"
            " began_at, ended_at, to_move, clock_seconds, is_private, is_unrated, options)"
            " = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            *_outline(after),
            _compact(after.options),
            after.id,
        )
    if after.seats is not before.seats:
        _update_seats(tx, before, after)


def as_broadcast(match: Match) -> object:
    ids = (",".join(map(str, group)) for group in (match.removed, match.last_players))
    return (*_row(match), match.contest_name, *ids), [
        (place, *seat) for place, seat in match.seats.items()
    ]


@lru_cache(maxsize=16)  # All the screens at a table read the same broadcast.
def from_broadcast(game: Plugin, broadcast: Broadcast) -> Match:
    return _match({game.name: game}, *broadcast.details())


def _update_seats(tx: Transaction, before: Match, after: Match) -> None:
    for place in before.seats.keys() - after.seats.keys():
        tx.run("DELETE FROM seats WHERE (match_id, place) = (?, ?)", after.id, place)
    for place, seat in after.seats.items():
        if seat != before.seats.get(place):
            values = ("" if seat.player_id else seat.name, *seat[1:-1])
            tx.run(
                f"INSERT INTO seats (match_id, place, name, {_SEAT_COLUMNS})"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (match_id, place)"
                f" DO UPDATE SET (name, {_SEAT_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(after.id, place, *values, *values),
            )


def _outline(match: Match) -> tuple[object, ...]:
    decision = match.decision
    return (
        *(match.phase, match.table, match.opening, *_dues(match), match.is_hurried),
        *(match.began_at, match.ended_at, decision and decision.place),
        *(match.pace.seconds, match.is_private, match.is_unrated),
    )


def _row(match: Match) -> tuple[object, ...]:
    game = match.game
    return (
        *(match.id, game.name, game.rules.version, _compact(match.options), *match.pace),
        *(match.phase, match.table, _state(match), match.opening, match.log, _recent(match)),
        *(*_dues(match), match.is_hurried, match.began_at, match.ended_at, match.version),
        *(match.contest_id, match.opener_id, match.is_private, match.is_unrated),
        *(match.previous_id, match.room),
    )


def _state(match: Match) -> str | None:
    return None if match.state is None else match.game.rules.encode(match.state)


def _recent(match: Match) -> str:
    return _compact([(serial, name, *event) for serial, event, name in match.recent])


def _dues(match: Match) -> tuple[float | None, float | None]:
    due, is_by_calendar = match.deadline or (None, False)
    return (None, due) if is_by_calendar else (due, None)


def _match(games: Games, row: Sequence[Any], seats: Iterable[Sequence[Any]]) -> Match:
    match_id, name, version, options, seconds, is_by_post, phase, table, state, *rest = row
    opening, moves, recent, due, due_at, *rest, removed, last_players = rest
    game = games[name]
    if state is not None and version != game.rules.version:
        raise ValueError(f"its state is in format {version}")
    if state is None and phase == Phase.PLAYING:
        raise ValueError("it has no state")
    deadline = None if due is None else Deadline(due)
    return Match(
        match_id,
        game,
        _options(options),
        Pace(seconds, is_by_post),
        {place: Seat._make(seat) for place, *seat in seats},
        Phase(phase),
        table,
        None if state is None else game.rules.decode(state),
        opening,
        moves,
        tuple(
            Report(serial, Event(kind, place, points, tuple(dice)), who)
            for serial, who, kind, place, points, dice in json.loads(recent)
        ),
        deadline if due_at is None else Deadline(due_at, is_by_calendar=True),
        *rest,
    )._replace(removed=_ids(removed), last_players=_ids(last_players))


def _ids(listed: str | None) -> frozenset[int]:
    return frozenset(map(int, listed.split(",") if listed else ()))
