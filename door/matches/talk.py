"""What players say: at a table, on the wall, and in notes to one another. And their reports of it.

Each remark is in a room. The wall is one, all notes are in another, and each table has its own.

A rematch carries on in the same room, and takes the talk with it: whoever is still looking at the
old result speaks at the new table, if they may. What was said in private stays with those who have
a seat there, whatever becomes of the room.
"""

from typing import NamedTuple

from door.errors import Refusal
from door.matches import access, chores, storage, summaries, topics
from door.matches.match import Match
from door.matches.topics import Summons
from door.players import contacts, guests, players
from door.reasons import Reason
from door.scores import calendar, news, standings
from door.store.transaction import Transaction
from door.text import tidy

WALL, NOTES = 0, -1
WALL_TOPIC = topics.talk_topic(WALL)
SYSOP = 0  # In place of a player, at either end of a note.
LONGEST_REMARK = 60
LINES_A_DAY, NOTES_A_DAY, UNREAD_NOTES = 3, 20, 3
WALL_LINES_SHOWN = 300
NOTES_SHOWN = 4
REMARKS_SHOWN = 40  # In each room.
REMARKS_KEPT = 50_000
DAYS_KEPT = 30
REMARKS_REPORTED = 5
MOST_COMPLAINTS = 10  # By one player, until the sysop closes some.
COMPLAINT_DAYS_KEPT = 90

_REACHES_SQL = (
    f"room = ?1 AND (room != {NOTES} OR to_id = ?2) AND (private_to IS NULL"
    " OR EXISTS (SELECT 1 FROM seats WHERE match_id = private_to AND +seats.player_id = ?2))"
)
_REMARK_SQL = f"remarks.id, coalesce(player_id, {SYSOP}), coalesce(label, 'Sysop'), words, said_at"
_SPOKEN_SQL = (
    f"SELECT {_REMARK_SQL} FROM remarks LEFT JOIN players ON players.id = player_id"
    " WHERE NOT coalesce(is_banned OR is_gone, 0)"
)


class Remark(NamedTuple):
    serial: int
    player_id: int
    name: str
    words: str
    day: str


class Heard(NamedTuple):
    """A table as it reaches one reader."""

    match: Match | None  # None if it has closed.
    remarks: list[Remark]
    blocked: set[int]  # By the reader.


def say(tx: Transaction, match_id: int, player_id: int, words: str) -> None:
    players.require_not_banned(tx, player_id)
    latest = here = access.view(tx, match_id, player_id)
    while (following := storage.rematch_of(tx, latest)) and following.room == room_of(here):
        latest = following
    if not access.of(latest, player_id).may_see:
        raise Refusal(Reason.GONE_PRIVATE)
    private_to = next((match.id for match in (latest, here) if match.is_private), None)
    _record(tx, room_of(here), player_id, words, private_to=private_to)


def _record(tx: Transaction, room: int, player_id: int, words: str, **details: object) -> None:
    if not 0 < len(words := tidy(words)) <= LONGEST_REMARK:
        raise Refusal(Reason.REMARK_LENGTH, most=LONGEST_REMARK)
    serial = tx.insert(
        "remarks", room=room, player_id=player_id or None, said_at=tx.now, words=words, **details
    )
    tx.run("DELETE FROM remarks WHERE id <= ?", serial - REMARKS_KEPT)
    tx.broadcast(topics.talk_topic(room))


def _remarks(tx: Transaction, query: str, *values: object) -> list[Remark]:
    zone, rows = calendar.zone_of(tx.settings), tx.rows(query, *values)
    return [Remark._make([*facts, calendar.day_of(at, zone)]) for *facts, at in rows]


def _latest(tx: Transaction, room: int, reader_id: int, most: int) -> list[Remark]:
    query = f"{_SPOKEN_SQL} AND {_REACHES_SQL} ORDER BY remarks.id DESC LIMIT ?3"
    return _remarks(tx, query, room, reader_id, most)[::-1]


def room_of(match: Match) -> int:
    return match.room or match.id


def at_table(tx: Transaction, match_id: int, reader_id: int) -> Heard:
    match = storage.find(tx, match_id)
    if match is None or not access.of(match, reader_id).may_see:
        return Heard(match and access.as_seen_by(match, reader_id), [], set())
    remarks = _latest(tx, room_of(match), reader_id, REMARKS_SHOWN)
    return Heard(match, remarks, contacts.blocked_by(tx, reader_id))


# The wall


def require_room_on_the_wall(tx: Transaction, player_id: int) -> None:
    if not tx.settings.wall:
        raise Refusal(Reason.WALL_IS_OFF)
    if _said_today(tx, WALL, player_id) >= LINES_A_DAY:
        raise Refusal(Reason.TOO_MANY_LINES, most=LINES_A_DAY)


def write_on_the_wall(tx: Transaction, player_id: int, words: str) -> None:
    require_room_on_the_wall(tx, player_id)
    chores.note_day(tx, calendar.today(tx))  # A call may have run past midnight.
    news.note_call(tx, player_id, calendar.today(tx))
    _record(tx, WALL, player_id, words)
    standings.announce_change(tx)


def wall(tx: Transaction, reader_id: int = 0) -> list[Remark]:
    """The oldest first."""
    blocked = contacts.blocked_by(tx, reader_id)
    lines = _latest(tx, WALL, reader_id, WALL_LINES_SHOWN) if tx.settings.wall else []
    return [line for line in lines if line.player_id not in blocked]


def _said_today(tx: Transaction, room: int, player_id: int) -> int:
    players.require_not_banned(tx, player_id)
    guests.require_member(tx, player_id)
    query = (
        "SELECT count(*) FROM remarks INDEXED BY remarks_left WHERE room <= 0"
        " AND (player_id, room) = (?, ?) AND said_at BETWEEN ? AND ?"
    )
    return int(tx.value(query, player_id, room, calendar.last_midnight(tx), tx.now))


# Notes


def require_room_for_a_note(tx: Transaction, writer_id: int, to_id: int) -> None:
    if to_id != SYSOP and guests.is_shared(tx, to_id):
        raise Refusal(Reason.NO_NOTES_FOR_GUESTS)
    if writer_id == SYSOP:
        return
    if to_id != SYSOP:
        if not tx.settings.notes:
            raise Refusal(Reason.NOTES_ARE_OFF)
        other = contacts.require_not_blocking(tx, writer_id, to_id)
        if other.is_shut_out or contacts.are_apart(tx, writer_id, to_id):
            raise Refusal(Reason.NO_NOTES_FROM_YOU, name=other.name)
    if _said_today(tx, NOTES, writer_id) >= NOTES_A_DAY:
        raise Refusal(Reason.TOO_MANY_NOTES, most=NOTES_A_DAY)
    query = "SELECT count(*) FROM remarks WHERE is_unread AND to_id IS ? AND +player_id = ?"
    if tx.value(query, to_id or None, writer_id) >= UNREAD_NOTES:
        raise Refusal(Reason.NOTES_ARE_UNREAD, most=UNREAD_NOTES)


def leave_note(tx: Transaction, writer_id: int, to_id: int, words: str) -> None:
    require_room_for_a_note(tx, writer_id, to_id)
    _record(tx, NOTES, writer_id, words, to_id=to_id or None, is_unread=True)
    if to_id == SYSOP:
        tx.broadcast(news.HEADLINES_TOPIC)
    else:
        writer = players.get(tx, writer_id).name if writer_id else "The sysop"
        topics.summon(tx, to_id, Summons.NOTE, writer, "")


def unread_notes(
    tx: Transaction, player_id: int, is_sysop: bool
) -> tuple[int, list[Remark]] | None:
    """The reader's id or `SYSOP`, and a few unread notes from the writer who has waited longest."""
    query = f"SELECT {_REMARK_SQL} {summaries.UNREAD_NOTES_SQL}"
    for reader_id in (player_id, SYSOP) if is_sysop else (player_id,):
        if notes := _remarks(tx, query, reader_id or None, tx.settings.notes):
            same = [note for note in notes if note.player_id == notes[0].player_id]
            return reader_id, same[:UNREAD_NOTES]
    return None


def note_read(tx: Transaction, serials: list[int]) -> None:
    for serial in serials:
        tx.run("UPDATE remarks SET is_unread = 0 WHERE id = ?", serial)


def notes_between(tx: Transaction, one: int, other: int) -> list[Remark]:
    """The last few, the oldest first."""
    query = f"{_SPOKEN_SQL} AND room <= 0 AND +room = {NOTES} AND player_id IS ? AND +to_id IS ?"
    sent = _remarks(tx, query, one or None, other or None)
    received = _remarks(tx, query, other or None, one or None)
    return sorted(sent + received)[-NOTES_SHOWN:]


# Keeping order


def remove(tx: Transaction, serial: int) -> None:
    if (room := tx.value("SELECT room FROM remarks WHERE id = ?", serial)) is None:
        raise Refusal(Reason.NO_SUCH_REMARK, id=serial)
    tx.run("DELETE FROM remarks WHERE id = ?", serial)
    tx.broadcast(topics.talk_topic(room))
    standings.announce_change(tx)


def complain(tx: Transaction, match_id: int, player_id: int, speaker_id: int) -> None:
    complain_of(tx, room_of(access.view(tx, match_id, player_id)), player_id, speaker_id)


def complain_of(tx: Transaction, room: int, player_id: int, speaker_id: int) -> None:
    """Doing it again in the same room brings the first complaint up to date."""
    players.require_not_banned(tx, player_id)
    said = tx.rows(
        f"SELECT words FROM remarks WHERE {_REACHES_SQL} AND player_id = ?3"
        " ORDER BY id DESC LIMIT ?4",
        *(room, player_id, speaker_id, REMARKS_REPORTED),
    )
    if not said:
        raise Refusal(Reason.NOTHING_SAID)
    tx.run(
        "INSERT OR REPLACE INTO complaints VALUES (NULL, ?, ?, ?, ?, ?)",
        *(tx.now, player_id, speaker_id, room, "\n".join(words for (words,) in reversed(said))),
    )
    if tx.value("SELECT count(*) FROM complaints WHERE player_id = ?", player_id) > MOST_COMPLAINTS:
        raise Refusal(Reason.TOO_MANY_REPORTS, most=MOST_COMPLAINTS)
    tx.broadcast(news.HEADLINES_TOPIC)


def drop_old(tx: Transaction, surely_past: float) -> None:
    tx.run("DELETE FROM remarks WHERE said_at < ?", surely_past - DAYS_KEPT * 86_400)
    tx.run("DELETE FROM complaints WHERE made_at < ?", surely_past - COMPLAINT_DAYS_KEPT * 86_400)
