"""Links that admit one person each, to a private table or to a challenge."""

import secrets

from door.errors import Refusal
from door.matches import access, lobby, post, storage
from door.matches.match import Match, Phase
from door.players import contacts
from door.reasons import Reason
from door.store.transaction import Transaction

_TOKEN_BYTES = 15


def make(tx: Transaction, match_id: int, player_id: int) -> str:
    """Returns the link's token, which stays the same until it is used. A table becomes private."""
    match = access.view(tx, match_id, player_id)
    if match.pace.has_table:
        lobby.set_private(tx, match_id, player_id, True)
    elif not match.is_unanswered:
        raise Refusal(Reason.CHALLENGE_IS_TAKEN)
    token = secrets.token_urlsafe(_TOKEN_BYTES)
    tx.run("INSERT OR IGNORE INTO invitation_links VALUES (?, ?)", match_id, token)
    return str(tx.value("SELECT token FROM invitation_links WHERE match_id = ?", match_id))


def leads_to(tx: Transaction, token: str) -> Match | None:
    match_id = tx.value("SELECT match_id FROM invitation_links WHERE token = ?", token)
    return storage.find(tx, match_id) if match_id else None


def use(tx: Transaction, token: str, player_id: int) -> int:
    """Returns the match's id. One who is refused, or has a seat already, does not use it up."""
    match = leads_to(tx, token)
    if match and match.is_playing(player_id):
        return match.id
    if match is None or (match.pace.has_table and match.phase is not Phase.WAITING):
        raise Refusal(Reason.LINK_IS_SPENT)
    if match.pace.has_table:
        host_id = match.seats[match.opener].player_id or 0
        if player_id in match.removed or contacts.are_apart(tx, player_id, host_id):
            raise Refusal(Reason.PRIVATE_TABLE)
        lobby.admit(tx, match, player_id)
    elif match.is_unanswered and match.seats[1].player_id not in (None, player_id):
        raise Refusal(Reason.NOT_YOUR_GAME)
    else:
        post.accept(tx, match.id, player_id)
    tx.run("DELETE FROM invitation_links WHERE match_id = ?", match.id)
    return match.id
