"""Players as other players see them: finding one, and blocking one."""

from door.errors import Refusal
from door.players import labels, players
from door.players.players import Player
from door.reasons import Reason
from door.store.transaction import Transaction
from door.text import tidy

RECENT_CALLERS = 8


def named(tx: Transaction, typed: str) -> Player:
    """Find a player by the name that the screens show, the only one that other players know."""
    known = labels.holders(tx, typed) or labels.answering_to(tx, typed)
    found = [player for one in known if not (player := players.get(tx, one.id)).is_banned]
    if not found:
        raise Refusal(Reason.NO_SUCH_NAME, name=tidy(typed))
    if len(found) > 1:
        raise Refusal(Reason.SEVERAL_SUCH_NAMES, names=" or ".join(one.name for one in found[:3]))
    return found[0]


def recent_callers(tx: Transaction, player_id: int) -> list[str]:
    rows = tx.rows(
        "SELECT id, label FROM players WHERE last_call_at NOT NULL AND id != ?"
        " AND NOT (is_banned OR is_gone) AND guest_of IS NULL ORDER BY last_call_at DESC LIMIT ?",
        *(player_id, 2 * RECENT_CALLERS),
    )
    return [name for other, name in rows if not are_apart(tx, player_id, other)][:RECENT_CALLERS]


def blocked_by(tx: Transaction, player_id: int) -> set[int]:
    rows = tx.rows("SELECT blocked_id FROM blocks WHERE player_id = ?", player_id)
    return {blocked_id for (blocked_id,) in rows}


def are_apart(tx: Transaction, one: int, other: int) -> bool:
    """Whether either has blocked the other."""
    query = "SELECT 1 FROM blocks WHERE player_id = ? AND blocked_id = ?"
    return bool(tx.row(query, one, other) or tx.row(query, other, one))


def require_not_blocking(tx: Transaction, player_id: int, other_id: int) -> Player:
    other = players.get(tx, other_id)
    if other_id == player_id:
        raise Refusal(Reason.THAT_IS_YOU)
    if other_id in blocked_by(tx, player_id):
        raise Refusal(Reason.YOU_BLOCK_THEM, name=other.name)
    return other


def require_approachable(tx: Transaction, player_id: int, other_id: int) -> Player:
    other = require_not_blocking(tx, player_id, other_id)
    if other.is_shut_out or are_apart(tx, player_id, other_id):
        raise Refusal(Reason.NOT_APPROACHABLE, name=other.name)
    return other


def set_blocked(tx: Transaction, player_id: int, other_id: int, is_blocked: bool) -> None:
    players.require_not_banned(tx, player_id)
    if is_blocked and not players.is_gone(tx, other_id):
        tx.run("INSERT OR IGNORE INTO blocks VALUES (?, ?)", player_id, other_id)
    else:
        tx.run("DELETE FROM blocks WHERE player_id = ? AND blocked_id = ?", player_id, other_id)
