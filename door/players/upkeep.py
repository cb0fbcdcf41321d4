"""The sysop's changes to players."""

import re
from typing import NamedTuple

from door.errors import Refusal
from door.players import players, presence
from door.players.players import Identity, Kind, Player
from door.scores import standings
from door.store.transaction import Transaction
from door.text import folded, tidy

LONGEST_NOTICE = 200


class ListedPlayer(NamedTuple):
    id: int
    name: str
    kind: str
    board: str
    last_call_at: float | None
    is_sysop: bool
    is_banned: bool


def listing(tx: Transaction, part_of_name: str) -> list[ListedPlayer]:
    rows = tx.rows(
        "SELECT id, label, kind, board, last_call_at, is_sysop, is_banned FROM players"
        " WHERE instr(folded_name, ?) ORDER BY folded_name",
        folded(part_of_name),
    )
    return [ListedPlayer(*row) for row in rows]


def named(tx: Transaction, name: str) -> Player:
    """By #id, by name, or by name and board as the screens show it."""
    number = re.fullmatch(r"#([0-9]{1,15})", name)
    found = tx.rows("SELECT id, label FROM players WHERE id = ?", number and int(number[1]))
    found = found or tx.rows("SELECT id, label FROM players WHERE folded_name = ?", folded(name))
    found = found or [
        (player_id, label)
        for player_id, label in tx.rows("SELECT id, label FROM players WHERE label != name")
        if folded(label) == folded(name)
    ]
    found = [row for row in found if folded(row[1]) == folded(name)] or found
    if not found:
        raise Refusal(f"There is no player called {tidy(name)}. See: dicedoor players")
    if len(found) > 1:
        choices = ", ".join(f"#{player_id} for {label}" for player_id, label in found)
        raise Refusal(f"Several players have that name. Give {choices}.")
    return players.get(tx, found[0][0])


def rename(tx: Transaction, player_id: int, typed: str) -> None:
    """An account logs in by its new name. A BBS caller is still known by the BBS's."""
    name = players.checked_handle(typed)
    kind, board, was = tx.row(
        "SELECT kind, board, folded_name FROM players WHERE id = ?", player_id
    )
    if kind == Kind.LEAGUE:
        name = f"[{board}]{name.removeprefix(f'[{board}]')}"
    if kind == Kind.ACCOUNT:
        holder = players.find(tx, Identity(Kind.ACCOUNT, name))
        if holder and holder.id != player_id:
            raise Refusal(f"The handle {name} is taken.")
        tx.run("UPDATE players SET login = ? WHERE id = ?", folded(name), player_id)
    tx.run(
        "UPDATE players SET name = ?, folded_name = ? WHERE id = ?", name, folded(name), player_id
    )
    players.relabel(tx, was)
    players.relabel(tx, folded(name))
    presence.hang_up(tx, player_id, f"The sysop has renamed you {name}. Please call again.")
    standings.announce_change(tx)


def set_banned(tx: Transaction, player_id: int, is_banned: bool) -> None:
    tx.run("UPDATE players SET is_banned = ? WHERE id = ?", is_banned, player_id)
    if is_banned:
        presence.hang_up(tx, player_id, presence.BANNED)


def set_sysop(tx: Transaction, player_id: int, is_sysop: bool) -> None:
    tx.run("UPDATE players SET is_sysop = ? WHERE id = ?", is_sysop, player_id)
    if not is_sysop:
        presence.hang_up(tx, player_id, "Your access has changed. Please call again.")


def reset_password(tx: Transaction, player_id: int, password_hash: str) -> None:
    players.set_password_hash(tx, player_id, password_hash)
    tx.run("DELETE FROM ssh_keys WHERE player_id = ?", player_id)  # An intruder may have added one.
    presence.hang_up(tx, player_id, "The sysop has reset your password. Please call again.")


def kick(tx: Transaction, name: str) -> Player:
    player = named(tx, name)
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
