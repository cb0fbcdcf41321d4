"""Browsers that stay signed in.

Only the hash of a cookie is kept. A trigger in the schema ends a player's sessions on a change of
password or a ban.
"""

import hashlib
import secrets
from typing import NamedTuple

from door.errors import Refusal
from door.players import players, presence
from door.players.players import Player
from door.reasons import Reason
from door.store.transaction import Transaction

SESSION_SECONDS = 30 * 24 * 3600
MOST_A_PLAYER = 20


class BrowserTab(NamedTuple):
    origin: str
    id: str
    call_id: str


class Session(NamedTuple):
    id: int
    player: Player


def begin(tx: Transaction, player: Player, origin: str) -> str:
    """Returns the cookie's value."""
    now = players.get(tx, player.id)
    if now.is_shut_out or now.password_hash != player.password_hash:
        raise Refusal(Reason.ACCESS_HAS_CHANGED)
    tx.run(
        "DELETE FROM sessions WHERE id IN"
        " (SELECT id FROM sessions WHERE player_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        *(player.id, MOST_A_PLAYER - 1),
    )
    token = secrets.token_urlsafe(32)
    tx.insert(
        "sessions",
        secret_hash=_hashed(token),
        player_id=player.id,
        origin=origin,
        expires_at=tx.now + SESSION_SECONDS,
        tab="",
        call_id="",
    )
    return token


def resume(tx: Transaction, token: str, tab: BrowserTab, *, is_unasked: bool) -> Session | None:
    """A tab that calls back by itself may only carry on a call of its own that was cut."""
    session_id = find(tx, token, tab.origin)
    if session_id is None:
        return None
    player_id, last_tab, last_call, farewell = tx.row(
        "SELECT player_id, tab, call_id, farewell FROM sessions WHERE id = ?", session_id
    )
    if is_unasked:
        if last_tab != tab.id or presence.live_call(tx, player_id) not in (None, last_call):
            raise Refusal(Reason.TAKEN_OVER)
        if farewell:
            raise Refusal(farewell)
    tx.run(
        "UPDATE sessions SET tab = ?, call_id = ?, farewell = '' WHERE id = ?",
        *(tab.id, tab.call_id, session_id),
    )
    return Session(session_id, players.get(tx, player_id))


def dismiss(tx: Transaction, session_id: int, call_id: str, farewell: str) -> None:
    """Keep the reason for ending a call, as a page whose line was already cut has not heard it."""
    tx.run(
        "UPDATE sessions SET farewell = ? WHERE (id, call_id) = (?, ?)",
        *(farewell, session_id, call_id),
    )


def end(tx: Transaction, session_id: int) -> None:
    """End a session and its call, which may be in another tab."""
    query = "SELECT player_id, call_id FROM sessions WHERE id = ?"
    for player_id, call_id in tx.rows(query, session_id):
        tx.run("DELETE FROM sessions WHERE id = ?", session_id)
        if presence.live_call(tx, player_id) == call_id:
            presence.hang_up(tx, player_id, Reason.SIGNED_OUT)


def change_password(
    tx: Transaction, session_id: int | None, player_id: int, password_hash: str
) -> None:
    kept = tx.row("SELECT * FROM sessions WHERE (id, player_id) = (?, ?)", session_id, player_id)
    players.set_password_hash(tx, player_id, password_hash)
    if kept:
        tx.run(f"INSERT INTO sessions VALUES ({', '.join('?' * len(kept))})", *kept)


def drop_old(tx: Transaction, surely_past: float) -> None:
    tx.run("DELETE FROM sessions WHERE expires_at <= ?", surely_past)


def find(tx: Transaction, token: str, origin: str) -> int | None:
    """A browser gives no origin when it only fetches a page."""
    session_id: int | None = tx.value(
        "SELECT id FROM sessions WHERE secret_hash = ? AND expires_at > ? AND ? IN (origin, '')",
        *(_hashed(token), tx.now, origin),
    )
    return session_id


def _hashed(secret: str) -> str:
    """It is 256 random bits, so it needs no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
