"""Browsers that stay signed in.

Signing in happens over the WebSocket, which cannot set a cookie. So the page is given a ticket,
and trades it over HTTP for a cookie that no script can read. Only hashes are kept. A trigger in
the schema ends a player's sessions on a change of password or a ban.
"""

import hashlib
import secrets
from typing import NamedTuple

from door.errors import Refusal
from door.players import players, presence
from door.players.players import Player
from door.store.transaction import Transaction

TICKET_SECONDS = 60
SESSION_SECONDS = 30 * 24 * 3600
MOST_A_PLAYER = 20
SIGNED_OUT = "You have signed out."


class BrowserTab(NamedTuple):
    origin: str
    id: str
    call_id: str


class Session(NamedTuple):
    id: int
    player: Player
    trail: str


def begin(tx: Transaction, player: Player, tab: BrowserTab) -> tuple[int, str]:
    """The session's id, and its ticket."""
    now = players.get(tx, player.id)
    if now.is_shut_out or now.password_hash != player.password_hash:
        raise Refusal("Your access has changed. Please call again.")
    tx.run(
        "DELETE FROM sessions WHERE id IN"
        " (SELECT id FROM sessions WHERE player_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        *(player.id, MOST_A_PLAYER - 1),
    )
    ticket = secrets.token_urlsafe(32)
    session_id = tx.insert(
        "sessions",
        secret_hash=_hashed(ticket),
        player_id=player.id,
        origin=tab.origin,
        expires_at=tx.now + TICKET_SECONDS,
        tab=tab.id,
        call_id=tab.call_id,
    )
    return session_id, ticket


def claim(tx: Transaction, ticket: str, origin: str) -> str | None:
    """The cookie's value. A ticket is good once."""
    session_id = _find(tx, ticket, origin, is_claimed=False)
    if session_id is None:
        return None
    token = secrets.token_urlsafe(32)
    tx.run(
        "UPDATE sessions SET secret_hash = ?, is_claimed = 1, expires_at = ? WHERE id = ?",
        *(_hashed(token), tx.now + SESSION_SECONDS, session_id),
    )
    return token


def resume(tx: Transaction, token: str, tab: BrowserTab, *, is_unasked: bool) -> Session | None:
    """A tab that calls back by itself may only carry on a call of its own that was cut."""
    session_id = _find(tx, token, tab.origin)
    if session_id is None:
        return None
    player_id, last_tab, last_call, trail, farewell = tx.row(
        "SELECT player_id, tab, call_id, trail, farewell FROM sessions WHERE id = ?", session_id
    )
    if is_unasked:
        if last_tab != tab.id or presence.live_call(tx, player_id) not in (None, last_call):
            raise Refusal(presence.TAKEN_OVER)
        if farewell:
            raise Refusal(farewell)
    tx.run(
        "UPDATE sessions SET tab = ?, call_id = ?, farewell = '' WHERE id = ?",
        *(tab.id, tab.call_id, session_id),
    )
    return Session(session_id, players.get(tx, player_id), trail)


def keep_trail(tx: Transaction, session_id: int, call_id: str, trail: str) -> None:
    tx.run("UPDATE sessions SET trail = ? WHERE (id, call_id) = (?, ?)", trail, session_id, call_id)


def dismiss(tx: Transaction, session_id: int, call_id: str, farewell: str) -> None:
    """The page may not have heard, if its line was already cut."""
    tx.run(
        "UPDATE sessions SET farewell = ? WHERE (id, call_id) = (?, ?)",
        *(farewell, session_id, call_id),
    )


def end(tx: Transaction, token: str, origin: str) -> None:
    """And its call, which another tab may have."""
    if session_id := _find(tx, token, origin):
        player_id, call_id = tx.row(
            "SELECT player_id, call_id FROM sessions WHERE id = ?", session_id
        )
        tx.run("DELETE FROM sessions WHERE id = ?", session_id)
        if presence.live_call(tx, player_id) == call_id:
            presence.hang_up(tx, player_id, SIGNED_OUT)


def drop_old(tx: Transaction, surely_past: float) -> None:
    tx.run("DELETE FROM sessions WHERE expires_at <= ?", surely_past)


def _find(tx: Transaction, secret: str, origin: str, *, is_claimed: bool = True) -> int | None:
    """Only a program that is no browser gives no origin."""
    session_id: int | None = tx.value(
        "SELECT id FROM sessions"
        " WHERE secret_hash = ? AND is_claimed = ? AND expires_at > ? AND ? IN (origin, '')",
        *(_hashed(secret), is_claimed, tx.now, origin),
    )
    return session_id


def _hashed(secret: str) -> str:
    """It is 256 random bits, so it needs no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
