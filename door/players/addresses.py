"""Network addresses: those that each account has signed in from, and those that are banned."""

from typing import NamedTuple

from door.errors import Barred
from door.limits import is_listed, subscriber_at
from door.players import players
from door.reasons import Reason
from door.store.transaction import Transaction

DAYS_KEPT = 90
MOST_A_PLAYER = 20


class AddressBan(NamedTuple):
    subnet: str
    ends_at: float | None


def note(tx: Transaction, player_id: int, address: str) -> None:
    players.require_not_banned(tx, player_id)
    row = (player_id, subscriber_at(address), tx.now)
    tx.run("INSERT OR REPLACE INTO addresses VALUES (?, ?, ?)", *row)
    for old, _ in of_player(tx, player_id)[MOST_A_PLAYER:]:
        tx.run("DELETE FROM addresses WHERE (player_id, address) = (?, ?)", player_id, old)


def of_player(tx: Transaction, player_id: int) -> list[tuple[str, float]]:
    """With when each was last used, the latest first."""
    query = "SELECT address, used_at FROM addresses WHERE player_id = ? ORDER BY +used_at DESC"
    return tx.rows(query, player_id)


def is_familiar(tx: Transaction, player_id: int, address: str) -> bool:
    return subscriber_at(address) in dict(of_player(tx, player_id))


def bans(tx: Transaction) -> list[AddressBan]:
    query = "SELECT subnet, ends_at FROM address_bans WHERE ends_at IS NULL OR ends_at > ?"
    return list(map(AddressBan._make, tx.rows(query, tx.now)))


def plainly(subnet: str) -> str:
    """A subnet of one is just its address."""
    return subnet if ":" in subnet else subnet.removesuffix("/32")


def is_banned(tx: Transaction, address: str) -> bool:
    return bool(address) and is_listed(address, [ban.subnet for ban in bans(tx)])


def require_not_banned(tx: Transaction, address: str) -> None:
    if is_banned(tx, address):
        raise Barred(Reason.ADDRESS_IS_BANNED)


def drop_old(tx: Transaction, surely_past: float) -> None:
    tx.run("DELETE FROM addresses WHERE used_at < ?", surely_past - DAYS_KEPT * 86_400)
    tx.run("DELETE FROM address_bans WHERE ends_at <= ?", surely_past)
