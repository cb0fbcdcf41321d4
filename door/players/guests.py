"""A host's guest account, which many people share.

Each call on it is a player of its own, so guests do not end each other's calls or see each other's
games. Nothing that they do is ranked. The shared account keeps a row too, for the sysop to ban.
"""

from door.errors import Refusal
from door.players import players
from door.players.players import Identity, Kind, Player
from door.reasons import Reason
from door.store.transaction import Transaction
from door.text import folded

NAME = "Guest"


def is_shared_account(identity: Identity) -> bool:
    alias = identity.name.removeprefix(f"[{identity.board}]")
    return identity.kind is not Kind.ACCOUNT and folded(alias) == folded(NAME)


def admit(tx: Transaction, account: Player) -> Player:
    players.require_not_banned(tx, account.id)
    number = 1 + tx.value("SELECT count(*) FROM players WHERE guest_of NOT NULL")
    guest = players.enrol(tx, Identity(Kind.GUEST, f"{NAME} {number}"))
    tx.run("UPDATE players SET guest_of = ? WHERE id = ?", account.id, guest.id)
    return guest._replace(is_guest=True)


def account_of(tx: Transaction, player_id: int) -> int:
    """The id of the shared account that a guest came in by. For anybody else, their own id."""
    return int(tx.value("SELECT coalesce(guest_of, id) FROM players WHERE id = ?", player_id))


def is_guest(tx: Transaction, player_id: int) -> bool:
    return account_of(tx, player_id) != player_id


def is_shared(tx: Transaction, player_id: int) -> bool:
    """A guest, or the account that guests come in by."""
    kind, *rest = tx.row("SELECT kind, name, board FROM players WHERE id = ?", player_id)
    if kind not in tuple(Kind):  # They have been forgotten.
        return False
    return is_guest(tx, player_id) or is_shared_account(Identity(Kind(kind), *rest))


def on_now(tx: Transaction, account_id: int) -> list[int]:
    query = "SELECT player_id FROM calls JOIN players ON players.id = player_id WHERE guest_of = ?"
    return [player_id for (player_id,) in tx.rows(query, account_id)]


def require_member(tx: Transaction, player_id: int) -> None:
    """Guests may do nothing that lasts longer than one call."""
    if is_guest(tx, player_id):
        raise Refusal(Reason.NOT_FOR_GUESTS)
