"""The sysop's changes to one player's name and access, and notices to all."""

import secrets

from door.errors import Refusal
from door.players import handles, players, presence
from door.players.players import Identity, Kind, Player
from door.store.transaction import Transaction
from door.text import folded, tidy
from door.upkeep import bans, finding

LONGEST_NOTICE = 200


def rename(tx: Transaction, player_id: int, typed: str) -> None:
    """An account logs in by its new name. A BBS caller is still known by the BBS's."""
    finding.require_present(tx, player_id)
    name = handles.checked(typed)
    kind, board = tx.row("SELECT kind, board FROM players WHERE id = ?", player_id)
    if kind == Kind.LEAGUE:
        name = f"[{board}]{name.removeprefix(f'[{board}]')}"
    if kind == Kind.ACCOUNT:
        holder = players.find(tx, Identity(Kind.ACCOUNT, name))
        if holder and holder.id != player_id:
            raise Refusal(f"The handle {name} is taken.")
        # If an account that was merged into this one has the handle, both go on working.
        tx.run("UPDATE OR IGNORE players SET login = ? WHERE id = ?", folded(name), player_id)
    players.set_name(tx, player_id, name)
    presence.hang_up(tx, player_id, f"The sysop has renamed you {name}. Please call again.")
    bans.announce_change_of_names(tx)


def set_sysop(tx: Transaction, player_id: int, is_sysop: bool) -> None:
    finding.require_present(tx, player_id)
    tx.run("UPDATE players SET is_sysop = ? WHERE id = ?", is_sysop, player_id)
    if not is_sysop:
        presence.hang_up(tx, player_id, "Your access has changed. Please call again.")


def new_password_for(player: Player) -> str:
    if player.password_hash is None:
        raise Refusal(f"{player.name} comes in through a BBS, and has no password here.")
    return "-".join(secrets.token_hex(2) for _ in range(3))


def reset_password(tx: Transaction, player_id: int, password_hash: str) -> None:
    finding.require_present(tx, player_id)
    players.set_password_hash(tx, player_id, password_hash)
    tx.run("DELETE FROM ssh_keys WHERE player_id = ?", player_id)  # An intruder may have added one.
    presence.hang_up(tx, player_id, "The sysop has reset your password. Please call again.")


def kick(tx: Transaction, name: str) -> Player:
    player = finding.named(tx, name)
    if not presence.is_on(tx, player.id):
        raise Refusal(f"{player.name} is not on.")
    presence.hang_up(tx, player.id, "The sysop has ended your call. Your game is kept.")
    return player


def send_notice(tx: Transaction, words: str) -> int:
    """Returns how many players are on to read it."""
    if not 0 < len(tidy(words)) <= LONGEST_NOTICE:
        raise Refusal(f"A notice needs 1 to {LONGEST_NOTICE} characters.")
    tx.broadcast(presence.NOTICE_TOPIC, tidy(words))
    return presence.count(tx)
