"""A match as rows. A change to it is stored, and broadcast, as only the columns that changed."""

import json
import logging
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from door.errors import Refusal
from door.matches import paces, topics
from door.matches.match import Deadline, Match, Opening, Pace, Par, Phase, Report, Seat
from door.plugin import Plugin
from door.reasons import Reason
from door.rules import absence
from door.rules.game import Event
from door.scores import calendar, contests
from door.scores.calendar import Wait
from door.store.transaction import Broadcast, Transaction

_compact = json.JSONEncoder(separators=(",", ":")).encode
_options = lru_cache(maxsize=64)(json.loads)

log = logging.getLogger(__name__)


class Unreadable(Refusal):
    def __init__(self, match_id: int, cause: Exception) -> None:
        super().__init__(Reason.GAME_IS_DAMAGED, id=match_id)
        self.cause = cause


class Unsupported(Refusal):
    """Nothing is wrong with it, and another process may well be playing it."""

    def __init__(self, match_id: int) -> None:
        super().__init__(Reason.GAME_NOT_INSTALLED, id=match_id)


class _Stored(NamedTuple):
    """How one field of a `Match` is kept."""

    columns: tuple[str, ...]
    encode: Callable[[Plugin, Any], Sequence[object]]
    decode: Callable[..., object]  # Given the game, and then the columns.


def _plain(column: str, kind: Callable[[Any], object] = lambda value: value) -> _Stored:
    return _Stored((column,), lambda _, value: (value,), lambda _, value: kind(value))


def _deadline_columns(_: Plugin, deadline: Deadline | None) -> Sequence[object]:
    due, is_by_calendar, wait = deadline or (None, False, None)
    if wait:
        return None, wait.since + wait.seconds, wait.since, wait.after_day
    return (None, due, None, None) if is_by_calendar else (due, None, None, None)


def _deadline(
    _: Plugin, due: float | None, due_at: float | None, since: float | None, day: int
) -> Deadline | None:
    if due_at is None:
        return None if due is None else Deadline(due)
    return Deadline(due_at, True, None if since is None else Wait(since, day, due_at - since))


def _reports(_: Plugin, recent: str) -> tuple[Report, ...]:
    return tuple(
        Report(serial, Event(kind, place, points, tuple(dice)), who)
        for serial, who, kind, place, points, dice in json.loads(recent)
    )


_FIELDS = {
    "options": _Stored(
        ("options",), lambda _, given: (_compact(given),), lambda _, text: _options(text)
    ),
    "pace": _Stored(
        ("pace", "clock_seconds"),
        lambda _, pace: (pace.name, pace.seconds),
        lambda _, name, seconds: paces.BY_NAME[name](seconds),
    ),
    "phase": _plain("phase", Phase),
    "table": _plain("table_number"),
    "state": _Stored(
        ("state", "format"),
        lambda game, state: (
            None if state is None else game.rules.encode(state),
            game.rules.version,
        ),
        lambda game, text, version: None if text is None else game.rules.decode(text, version),
    ),
    "register": _Stored(
        ("attendance",),
        lambda _, register: (absence.encode(register),),
        lambda _, text: absence.decode(text),
    ),
    "opening": _Stored(
        ("opening", "opening_format", "opening_attendance"),
        lambda _, opening: opening or ("", 1, ""),
        lambda _, *columns: Opening(*columns) if columns[0] else None,
    ),
    "par": _Stored(
        ("par", "par_log"),
        lambda _, par: par or (None, ""),
        lambda _, score, moves: None if score is None else Par(score, moves),
    ),
    "recent": _Stored(
        ("recent",),
        lambda _, recent: (_compact([(serial, name, *event) for serial, event, name in recent]),),
        _reports,
    ),
    "deadline": _Stored(
        ("due", "due_at", "waiting_since", "waiting_day"), _deadline_columns, _deadline
    ),
    **{
        name: _plain(name)
        for name in (
            *("version", "is_hurried", "began_at", "ended_at", "opener_id", "is_private"),
            *("is_unrated", "is_friendly", "previous_id", "room"),
        )
    },
}
_COLUMNS = [column for stored in _FIELDS.values() for column in stored.columns]
_SEAT_COLUMNS = (
    "player_id, computer, pose, is_dropped, has_resigned, coached, score, has_won, is_pending,"
    " feats"
)
_LOAD = (
    "SELECT game, format, log, contest_id, game_number, voided_at NOT NULL,"
    " (SELECT group_concat(player_id) FROM removals WHERE match_id = matches.id),"
    " (SELECT group_concat(player_id) FROM seats WHERE match_id = previous_id"
    " AND phase = 'waiting'),"
    f" {', '.join(_COLUMNS)} FROM matches WHERE id = ? AND NOT is_damaged"
)
_LOAD_SEATS = (
    f"SELECT place, coalesce(label, seats.name), {_SEAT_COLUMNS}, guest_of NOT NULL"
    " FROM seats LEFT JOIN players ON players.id = player_id WHERE match_id = ? ORDER BY place"
)


def find(tx: Transaction, match_id: int, *, even_if_lapsed: bool = False) -> Match | None:
    if not (row := tx.row(_LOAD, match_id)):
        return None
    name, version, moves, contest_id, game_number, is_void, removed, last_players, *columns = row
    if name not in tx.games or version > tx.games[name].rules.version:
        raise Unsupported(match_id)
    game, values = tx.games[name], iter(columns)
    try:
        fields: dict[str, Any] = {
            field: stored.decode(game, *[next(values) for _ in stored.columns])
            for field, stored in _FIELDS.items()
        }
        if fields["state"] is None and fields["phase"] is Phase.PLAYING:
            raise ValueError("it has no state")
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(match_id, error) from error
    if fields["phase"] is Phase.LAPSED and not even_if_lapsed:
        return None
    deadline: Deadline | None = fields["deadline"]
    if contest_id:
        fields["pace"] = paces.InContest(0, contest := contests.get(tx, contest_id), game_number)
        fields["deadline"] = deadline and deadline._replace(due=contest.closes_at)
    elif deadline and deadline.wait:
        fields["deadline"] = deadline._replace(due=calendar.due(tx, deadline.wait))
    return Match(
        match_id,
        game,
        seats=_seats(tx.rows(_LOAD_SEATS, match_id)),
        log=moves,
        is_void=is_void,
        removed=_ids(removed),
        last_players=_ids(last_players),
        **fields,
    )


def load(tx: Transaction, match_id: int) -> Match:
    if match := find(tx, match_id):
        return match
    raise Refusal(Reason.TABLE_HAS_CLOSED)


def gone(match: Match) -> Match:
    """What is left to show of one that has been discarded."""
    return Match(*match[:4], seats={}, phase=Phase.OVER, version=match.version + 1)


def readable(tx: Transaction, query: str, *values: object) -> Iterator[Match]:
    """The matches whose ids the query gives."""
    return each_readable(tx, [match_id for (match_id,) in tx.rows(query, *values)])


def each_readable(tx: Transaction, match_ids: Iterable[int]) -> Iterator[Match]:
    """One that cannot be opened must not hide the rest."""
    for match_id in match_ids:
        try:
            if match := find(tx, match_id):
                yield match
        except (Unreadable, Unsupported):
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
    """With no seats."""
    pace: Pace = match.pace
    columns = _columns({field: _encoded(match, field) for field in _FIELDS})
    in_contest = {"contest_id": pace.contest and pace.contest.id, "game_number": pace.game_number}
    return match._replace(id=tx.insert("matches", game=match.game.name, **in_contest, **columns))


def update(tx: Transaction, before: Match, after: Match) -> dict[str, Any]:
    """Returns what changed, in the form that `patched` takes."""
    changed: dict[str, Any] = {
        field: _encoded(after, field)
        for field in _FIELDS
        if (now := getattr(after, field)) is not (was := getattr(before, field)) and now != was
    }
    columns = _columns(changed)
    if "state" in changed or "phase" in changed:
        decision = after.decision
        columns["to_move"] = decision and decision.place
    if after.log is not before.log:
        columns["log"] = after.log
        kept = min(max(0, before.log.rfind(" ")), len(after.log))  # Only its last move can change.
        changed["log"] = (kept, after.log[kept:])
    assignments = ", ".join(f"{column} = ?" for column in columns)
    tx.run(f"UPDATE matches SET {assignments} WHERE id = ?", *columns.values(), after.id)
    if after.seats is not before.seats or after.log is before.log:  # Or a name may have changed.
        _update_seats(tx, before, after)
        changed["seats"] = [(place, *seat) for place, seat in after.seats.items()]
        changed["removed"] = sorted(after.removed)
    return changed


def patched(match: Match, broadcast: Broadcast) -> Match | None:
    """The match as a broadcast leaves it. None if it does not follow straight on from this one."""
    changed = broadcast.details()
    if not changed or changed["version"] != [match.version + 1] or not match.seats:
        return None
    fields: dict[str, Any] = {
        field: _FIELDS[field].decode(match.game, *values)
        for field, values in changed.items()
        if field in _FIELDS
    }
    if "log" in changed:
        fields["log"] = match.log[: changed["log"][0]] + changed["log"][1]
    if "seats" in changed:
        fields |= {"seats": _seats(changed["seats"]), "removed": frozenset(changed["removed"])}
    return match._replace(**fields)


def version_in(broadcast: Broadcast) -> float:
    """One with no details is of a match that has gone, which is the last word."""
    changed = broadcast.details()
    return int(changed["version"][0]) if changed else math.inf


def _encoded(match: Match, field: str) -> Sequence[object]:
    return _FIELDS[field].encode(match.game, getattr(match, field))


def _columns(fields: Mapping[str, Sequence[object]]) -> dict[str, object]:
    return {
        column: value
        for field, values in fields.items()
        for column, value in zip(_FIELDS[field].columns, values, strict=True)
    }


def _update_seats(tx: Transaction, before: Match, after: Match) -> None:
    for place in before.seats.keys() - after.seats.keys():
        tx.run("DELETE FROM seats WHERE (match_id, place) = (?, ?)", after.id, place)
    for place, seat in after.seats.items():
        if seat != before.seats.get(place):
            values = ("" if seat.player_id else seat.name, *seat[1:-1])
            marks = ", ".join("?" * len(values))
            tx.run(
                f"INSERT INTO seats (match_id, place, name, {_SEAT_COLUMNS}) VALUES (?, ?, {marks})"
                f" ON CONFLICT (match_id, place) DO UPDATE SET (name, {_SEAT_COLUMNS}) = ({marks})",
                *(after.id, place, *values, *values),
            )


def _seats(rows: Iterable[Sequence[Any]]) -> dict[int, Seat]:
    return {place: Seat._make(seat) for place, *seat in rows}


def _ids(listed: str | None) -> frozenset[int]:
    return frozenset(map(int, listed.split(",") if listed else ()))
