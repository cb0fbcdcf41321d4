"""What is said at a table. A rematch carries on in the same room."""

from typing import NamedTuple

from door.matches import topics
from door.players import contacts, players
from door.store.transaction import Transaction

REMARKS_KEPT = 40  # For each room.


class Remark(NamedTuple):
    serial: int
    player_id: int
    name: str
    words: str


def say(tx: Transaction, room: int, player_id: int, words: str) -> None:
    serial = tx.insert("remarks", room=room, player_id=player_id, said_at=tx.now, words=words)
    tx.run(
        "DELETE FROM remarks WHERE room = ? AND id <="
        " (SELECT id FROM remarks WHERE room = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
        *(room, room, REMARKS_KEPT),
    )
    name = players.get(tx, player_id).name
    tx.broadcast(topics.talk_topic(room), Remark(serial, player_id, name, words))


def so_far(tx: Transaction, room: int, reader_id: int) -> tuple[list[Remark], set[int]]:
    """The remarks, and the players whom this reader does not hear."""
    rows = tx.rows(
        "SELECT remarks.id, player_id, label, words FROM remarks"
        " JOIN players ON players.id = player_id WHERE room = ? ORDER BY remarks.id",
        room,
    )
    return list(map(Remark._make, rows)), contacts.blocked_by(tx, reader_id)
