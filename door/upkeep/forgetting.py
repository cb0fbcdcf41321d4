"""Removing a person.

Their seats and ledger entries stay, under a row that names nobody, so that the Jackpot still
balances and other people's games still open.
"""

import json

from door.matches import withdrawal
from door.players import labels, presence
from door.store.transaction import Transaction
from door.upkeep import bans, finding

SOMEBODY = "Somebody"
FORGOTTEN = "The sysop has removed your record from this game."
_THEIR_OWN = (
    "addresses.player_id blocks.player_id blocks.blocked_id complaints.player_id"
    " complaints.speaker_id entries.player_id feats.player_id news.player_id news.other_id"
    " remarks.player_id removals.player_id sessions.player_id ssh_keys.player_id"
    " standings.player_id"
)


def forget(tx: Transaction, player_id: int) -> list[str]:
    """Returns the names that they went by."""
    finding.require_present(tx, player_id)
    last_broadcast = tx.value("SELECT max(id) FROM broadcasts")
    presence.hang_up(tx, player_id, FORGOTTEN)
    names = _blank_their_rows(tx, player_id)
    _blank_comings_and_goings(tx)
    for match in withdrawal.unfinished(tx, player_id):
        withdrawal.withdraw(tx, match, player_id)
    for table, column in (reference.split(".") for reference in _THEIR_OWN.split()):
        tx.run(f"DELETE FROM {table} WHERE {column} = ?", player_id)
    tx.run("UPDATE results SET ladder = '' WHERE player_id = ?", player_id)
    bans.announce_change_of_names(tx)
    tx.run("DELETE FROM broadcasts WHERE id <= ?", last_broadcast)
    return names


def _blank_their_rows(tx: Transaction, player_id: int) -> list[str]:
    theirs = ("id = ? OR merged_into = ?", player_id, player_id)
    names = tx.rows(f"SELECT folded_name, login FROM players WHERE {theirs[0]}", *theirs[1:])
    tx.run(
        "UPDATE players SET kind = 'forgotten', user_number = id, name = ?, label = ?, board = '',"
        " login = '', folded_name = '', skeleton = '', real_name_hash = '', password_hash = NULL,"
        " options = '{}', is_sysop = 0, is_banned = 1, is_gone = 1, merged_into = NULL"
        f" WHERE {theirs[0]}",
        *(SOMEBODY, SOMEBODY, *theirs[1:]),
    )
    for name, _ in names:
        labels.give_out(tx, name)
    return sorted({name for pair in names for name in pair})


def _blank_comings_and_goings(tx: Transaction) -> None:
    """A table's last reports name those who came and went before the start, with no ids."""
    for match_id, recent in tx.rows(
        'SELECT id, recent FROM matches WHERE recent GLOB \'*[0-9],"[^"]*","*\' AND NOT is_damaged'
    ):
        query = "SELECT coalesce(label, seats.name) FROM seats LEFT JOIN players ON id = player_id"
        seated = {"", *(name for (name,) in tx.rows(f"{query} WHERE match_id = ?", match_id))}
        reports = [
            [serial, name if name in seated else SOMEBODY, *event]
            for serial, name, *event in json.loads(recent)
        ]
        blanked = json.dumps(reports, separators=(",", ":"))
        tx.run("UPDATE matches SET recent = ? WHERE id = ?", blanked, match_id)
