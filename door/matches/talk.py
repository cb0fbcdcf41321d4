"""What is said at a table, and players' reports of it. A rematch carries on in the same room."""

from typing import NamedTuple

from door.errors import Refusal
from door.matches import topics
from door.players import contacts, players
from door.scores import news
from door.store.transaction import Transaction

REMARKS_SHOWN = 40  # In each room.
REMARKS_KEPT = 50_000
DAYS_KEPT = 30
REMARKS_REPORTED = 5
MOST_COMPLAINTS = 10  # By one player, until the sysop closes some.
COMPLAINT_DAYS_KEPT = 90


class Remark(NamedTuple):
    serial: int
    player_id: int
    name: str
    words: str


def say(tx: Transaction, room: int, player_id: int, words: str) -> None:
    players.require_not_banned(tx, player_id)
    serial = tx.insert("remarks", room=room, player_id=player_id, said_at=tx.now, words=words)
    tx.run("DELETE FROM remarks WHERE id <= ?", serial - REMARKS_KEPT)
    name = players.get(tx, player_id).name
    tx.broadcast(topics.talk_topic(room), Remark(serial, player_id, name, words))


def so_far(tx: Transaction, room: int, reader_id: int) -> tuple[list[Remark], set[int]]:
    """The last remarks, and the players whom this reader does not hear."""
    rows = tx.rows(
        "SELECT remarks.id, player_id, label, words FROM remarks"
        " JOIN players ON players.id = player_id WHERE room = ? AND NOT is_banned"
        " ORDER BY remarks.id DESC LIMIT ?",
        *(room, REMARKS_SHOWN),
    )
    return list(map(Remark._make, reversed(rows))), contacts.blocked_by(tx, reader_id)


def complain(tx: Transaction, room: int, player_id: int, speaker_id: int) -> None:
    """Doing it again in the same room brings the first complaint up to date."""
    players.require_not_banned(tx, player_id)
    said = tx.rows(
        "SELECT words FROM remarks WHERE room = ? AND player_id = ? ORDER BY id DESC LIMIT ?",
        *(room, speaker_id, REMARKS_REPORTED),
    )
    if not said:
        raise Refusal("They have said nothing here.")
    tx.run(
        "INSERT OR REPLACE INTO complaints VALUES (NULL, ?, ?, ?, ?, ?)",
        *(tx.now, player_id, speaker_id, room, "\n".join(words for (words,) in reversed(said))),
    )
    if tx.value("SELECT count(*) FROM complaints WHERE player_id = ?", player_id) > MOST_COMPLAINTS:
        raise Refusal(f"The sysop has yet to read {MOST_COMPLAINTS} reports of yours.")
    tx.broadcast(news.HEADLINES_TOPIC)


def complaints_waiting(tx: Transaction) -> int:
    return int(tx.value("SELECT count(*) FROM complaints"))


def drop_old(tx: Transaction) -> None:
    tx.run("DELETE FROM remarks WHERE said_at < ?", tx.now - DAYS_KEPT * 86_400)
    tx.run("DELETE FROM complaints WHERE made_at < ?", tx.now - COMPLAINT_DAYS_KEPT * 86_400)
