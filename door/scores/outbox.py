"""What is waiting to go out by `notify_command`. `sysop.notifying` sends it.

A notice is stored by the transaction that gives cause for it, so a kill loses none. It holds ids
and not names, so that nobody who has since been banned or forgotten is named.
"""

import os
from enum import StrEnum

from door.store import facts
from door.store.transaction import Transaction

TOPIC = "outbox"  # Names the process, as it is the one to start a sender.
MOST_WAITING = 10_000
_TITLES_SENT = "titles sent"


class Occasion(StrEnum):
    MOVE = "move"
    CHALLENGE = "challenge"
    RESULT = "result"
    JACKPOT = "jackpot"
    TITLE = "title"


def add(tx: Transaction, kind: Occasion, subject: str, **details: object) -> None:
    if tx.settings.notify_command:
        newest = tx.insert("outbox", kind=kind, subject=subject, **details)
        tx.run("DELETE FROM outbox WHERE id <= ?", newest - MOST_WAITING)
        tx.broadcast(TOPIC, os.getpid())


def add_new_titles(tx: Transaction, titles: dict[str, str]) -> None:
    """Call it once all is counted. A recounted title keeps its serial, so it is not sent twice."""
    sent = facts.get(tx, _TITLES_SENT) or 0
    for serial, ladder, player_id, contest_id, points in tx.rows(
        "SELECT serial, subject, player_id, news.contest_id, points FROM news"
        " CROSS JOIN score_tables ON score_tables.id = table_id"
        " WHERE kind = 'title' AND serial > ? AND state = 'live' ORDER BY serial, news.id",
        sent,
    ):
        details = {"player_id": player_id, "contest_id": contest_id, "points": points}
        add(tx, Occasion.TITLE, titles.get(ladder, ""), **details)
        facts.put(tx, _TITLES_SENT, serial)


def is_waiting(tx: Transaction) -> bool:
    return bool(tx.row("SELECT 1 FROM outbox"))
