"""What is said at a table, and players' reports of it.

A rematch carries on in the same room, and takes the talk with it: whoever is still looking at the
old result speaks at the new table, if they may. What was said in private stays with those who have
a seat there, whatever becomes of the room.
"""

from typing import NamedTuple

from door.errors import Refusal
from door.matches import access, storage, topics
from door.matches.match import Match
from door.players import contacts, players
from door.reasons import Reason
from door.scores import news
from door.store.transaction import Transaction

REMARKS_SHOWN = 40  # In each room.
REMARKS_KEPT = 50_000
DAYS_KEPT = 30
REMARKS_REPORTED = 5
MOST_COMPLAINTS = 10  # By one player, until the sysop closes some.
COMPLAINT_DAYS_KEPT = 90

_REACHES_SQL = (
    "room = ? AND (private_to IS NULL"
    " OR EXISTS (SELECT 1 FROM seats WHERE match_id = private_to AND +seats.player_id = ?))"
)


class Remark(NamedTuple):
    serial: int
    player_id: int
    name: str
    words: str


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
    serial = tx.insert(
        "remarks",
        room=room_of(here),
        private_to=private_to,
        player_id=player_id,
        said_at=tx.now,
        words=words,
    )
    tx.run("DELETE FROM remarks WHERE id <= ?", serial - REMARKS_KEPT)
    tx.broadcast(topics.talk_topic(room_of(here)))


def room_of(match: Match) -> int:
    return match.room or match.id


def at_table(tx: Transaction, match_id: int, reader_id: int) -> Heard:
    match = storage.find(tx, match_id)
    if match is None or not access.of(match, reader_id).may_see:
        return Heard(match and access.as_seen_by(match, reader_id), [], set())
    rows = tx.rows(
        "SELECT remarks.id, player_id, label, words FROM remarks"
        f" JOIN players ON players.id = player_id WHERE {_REACHES_SQL} AND NOT (is_banned"
        " OR is_gone)"
        " ORDER BY remarks.id DESC LIMIT ?",
        *(room_of(match), reader_id, REMARKS_SHOWN),
    )
    remarks = list(map(Remark._make, reversed(rows)))
    return Heard(match, remarks, contacts.blocked_by(tx, reader_id))


def complain(tx: Transaction, match_id: int, player_id: int, speaker_id: int) -> None:
    """Doing it again in the same room brings the first complaint up to date."""
    players.require_not_banned(tx, player_id)
    room = room_of(access.view(tx, match_id, player_id))
    said = tx.rows(
        f"SELECT words FROM remarks WHERE {_REACHES_SQL} AND player_id = ?"
        " ORDER BY id DESC LIMIT ?",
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
