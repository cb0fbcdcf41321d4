"""Talk, and players' reports of it, as the sysop reads them."""

from typing import NamedTuple

from door.errors import Refusal
from door.scores import news
from door.store.transaction import Transaction


class Overheard(NamedTuple):
    said_at: float
    room: int
    name: str
    words: str


class Complaint(NamedTuple):
    id: int
    made_at: float
    by: str
    speaker_id: int
    speaker: str
    remarks: list[str]


def recent_talk(tx: Transaction, most: int, player_id: int | None = None) -> list[Overheard]:
    """The newest first."""
    rows = tx.rows(
        "SELECT said_at, room, label, words FROM remarks CROSS JOIN players"
        " ON players.id = player_id WHERE player_id = coalesce(?, player_id)"
        " ORDER BY remarks.id DESC LIMIT ?",
        *(player_id, most),
    )
    return list(map(Overheard._make, rows))


def complaints(tx: Transaction) -> list[Complaint]:
    """The oldest first."""
    rows = tx.rows(
        "SELECT id, made_at, (SELECT label FROM players WHERE id = player_id), speaker_id,"
        " (SELECT label FROM players WHERE id = speaker_id), remarks FROM complaints ORDER BY id"
    )
    return [Complaint._make([*facts, remarks.split("\n")]) for *facts, remarks in rows]


def close(tx: Transaction, complaint_id: int) -> None:
    if not tx.run("DELETE FROM complaints WHERE id = ?", complaint_id).rowcount:
        raise Refusal(f"There is no open report {complaint_id}.")
    tx.broadcast(news.HEADLINES_TOPIC)
