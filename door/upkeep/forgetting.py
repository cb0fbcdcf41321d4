"""Removing a person.

Their seats and ledger entries stay, under a row that names nobody, so that the Jackpot still
balances and other people's games still open.
"""

from door.matches import changes, storage, withdrawal
from door.players import labels, presence
from door.scores import contests
from door.store import scrubbing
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
    contests.keep_entries_spent(tx, player_id)
    names = _blank_their_rows(tx, player_id)
    _blank_comings_and_goings(tx)
    for match in withdrawal.unfinished(tx, player_id):
        withdrawal.withdraw(tx, match, player_id)
    for table, column in (reference.split(".") for reference in _THEIR_OWN.split()):
        tx.run(f"DELETE FROM {table} WHERE {column} = ?", player_id)
    tx.run("UPDATE results SET ladder = '' WHERE player_id = ?", player_id)
    bans.announce_change_of_names(tx)
    # They hold names. A process that had yet to read one finds the gap, and looks again.
    query = "DELETE FROM broadcasts WHERE id <= ? AND topic != ?"
    tx.run(query, last_broadcast, presence.NOTICE_TOPIC)
    scrubbing.owe(tx)
    return names


def _blank_their_rows(tx: Transaction, player_id: int) -> list[str]:
    theirs = ("id = ? OR merged_into = ?", player_id, player_id)
    names = tx.rows(f"SELECT folded_name, login FROM players WHERE {theirs[0]}", *theirs[1:])
    tx.run(
        "UPDATE players SET kind = 'forgotten', user_number = id, name = ?, label = ?, board = '',"
        " login = '', folded_name = '', skeleton = '', real_name_hash = '', password_hash = NULL,"
        " options = '{}', is_sysop = 0, is_banned = 1, is_gone = 1, merged_into = NULL,"
        " last_signs = '', farewell = ?"
        f" WHERE {theirs[0]}",
        *(SOMEBODY, SOMEBODY, FORGOTTEN, *theirs[1:]),
    )
    for name, _ in names:
        labels.give_out(tx, name)
    return sorted({name for pair in names for name in pair})


def _blank_comings_and_goings(tx: Transaction) -> None:
    """A table's last reports name those who came and went before the start, with no ids."""
    for match in storage.readable(tx, "SELECT id FROM matches WHERE phase != 'over'"):
        seated = {"", *(seat.name for seat in match.seats.values())}
        recent = tuple(
            one if one.name in seated else one._replace(name=SOMEBODY) for one in match.recent
        )
        if recent != match.recent:
            changes.save(tx, match, match._replace(recent=recent))
    # One that release 1.0 could not read is kept as it was found, names and all.
    tx.run("UPDATE matches SET log = '', recent = '[]' WHERE is_damaged AND log GLOB '{*'")
