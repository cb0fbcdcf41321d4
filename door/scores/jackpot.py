"""The one pot and its ledger: seeds + points lost + adjustments = points won + the pot."""

import os
from enum import StrEnum
from typing import NamedTuple

from door.errors import Refusal
from door.reasons import Reason
from door.scores import outbox, standings
from door.scores.news import NewsKind, report
from door.store.transaction import Transaction

TOPIC = "jackpot"
MOVED_BY_TOPIC = "jackpot moved by"  # A process, which then rewrites the bulletins.
POT_SQL = "SELECT pot FROM ledger ORDER BY id DESC LIMIT 1"


class Change(StrEnum):
    SEED = "seed"
    FED = "fed"
    WON = "won"
    ADJUSTED = "adjusted"


class PotNews(NamedTuple):
    """The pot, and the last thing that anybody did to it."""

    pot: int
    kind: str = Change.SEED
    points: int = 0
    name: str = ""
    made_at: float = 0


def pot(tx: Transaction) -> int:
    return tx.value(POT_SQL) or 0


def news(tx: Transaction) -> PotNews:
    latest = tx.row(
        "SELECT ledger.kind, points, coalesce(label, 'Somebody'), made_at FROM ledger"
        " LEFT JOIN players ON NOT is_banned AND players.id ="
        "  (SELECT coalesce(merged_into, id) FROM players WHERE id = player_id)"
        " WHERE ledger.kind != 'seed' ORDER BY ledger.id DESC LIMIT 1"
    )
    return PotNews(pot(tx), *latest or ())


def open_ledger(tx: Transaction) -> None:
    if tx.value(POT_SQL) is None:
        _add_to_ledger(tx, Change.SEED, tx.settings.jackpot_seed)


def feed(tx: Transaction, player_id: int | None, points: int) -> None:
    _add_to_ledger(tx, Change.FED, points, player_id)
    announce(tx)


def pay(tx: Transaction, player_id: int | None, match_id: int) -> None:
    report(tx, NewsKind.JACKPOT, player_id, match_id=match_id, points=pot(tx))
    outbox.add(
        tx, outbox.Occasion.JACKPOT, "", player_id=player_id, match_id=match_id, points=pot(tx)
    )
    standings.announce_change(tx)
    _add_to_ledger(tx, Change.WON, -pot(tx), player_id, match_id=match_id)
    _add_to_ledger(tx, Change.SEED, tx.settings.jackpot_seed)
    announce(tx)


def adjust(tx: Transaction, points: int, note: str) -> int:
    if pot(tx) + points < 0:
        raise Refusal(Reason.POT_IS_TOO_SMALL, pot=pot(tx), points=-points)
    _add_to_ledger(tx, Change.ADJUSTED, points, note=note)
    announce(tx)
    return pot(tx)


def announce(tx: Transaction) -> None:
    tx.broadcast(TOPIC, news(tx))
    tx.broadcast(MOVED_BY_TOPIC, os.getpid())


def _add_to_ledger(
    tx: Transaction, kind: Change, points: int, player_id: int | None = None, **details: object
) -> None:
    tx.insert(
        "ledger",
        made_at=tx.now,
        kind=kind,
        points=points,
        pot=pot(tx) + points,
        player_id=player_id,
        **details,
    )
