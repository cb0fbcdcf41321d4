"""Removing a person.

Their seats and ledger entries stay, under a row that names nobody, so that the Jackpot still
balances and other people's games still open.
"""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from door import log
from door.matches import changes, storage, withdrawal
from door.players import labels, presence
from door.scores import contests, counting, results
from door.store import database, scrubbing
from door.store.transaction import Transaction
from door.sysop import flags, people
from door.sysop.asking import with_care
from door.sysop.wiring import existing_store
from door.text import counted, folded

SOMEBODY = "Somebody"
FORGOTTEN = "The sysop has removed your record from this game."
_THEIR_OWN = (
    "addresses.player_id blocks.player_id blocks.blocked_id callers.player_id complaints.player_id"
    " complaints.speaker_id entries.player_id remarks.player_id removals.player_id"
    " remarks.to_id ssh_keys.player_id cup_members.player_id"
)


def forget(tx: Transaction, player_id: int) -> list[str]:
    """Returns the names that they went by."""
    people.require_present(tx, player_id)
    last_broadcast = tx.value("SELECT max(id) FROM broadcasts")
    presence.hang_up(tx, player_id, FORGOTTEN)
    contests.keep_entries_spent(tx, player_id)
    names = _blank_their_rows(tx, player_id)
    _blank_comings_and_goings(tx)
    for match in withdrawal.unfinished(tx, player_id):
        withdrawal.withdraw(tx, match, player_id)
    for table, column in (reference.split(".") for reference in _THEIR_OWN.split()):
        tx.run(f"DELETE FROM {table} WHERE {column} = ?", player_id)
    tx.run("DELETE FROM news WHERE table_id IS NULL AND player_id = ?", player_id)
    results.relist(tx, player_id)
    counting.work(tx)
    # Broadcasts hold names. A process that had yet to read one finds the gap, and loads again.
    query = "DELETE FROM broadcasts WHERE id <= ? AND topic != ?"
    tx.run(query, last_broadcast, presence.NOTICE_TOPIC)
    scrubbing.owe(tx)
    return names


def _blank_their_rows(tx: Transaction, player_id: int) -> list[str]:
    theirs = "id = ?1 OR merged_into = ?1"
    names = tx.rows(f"SELECT folded_name, login FROM players WHERE {theirs}", player_id)
    tx.run(
        "UPDATE players SET kind = 'forgotten', user_number = id, name = ?2, label = ?2,"
        " board = '', login = '', folded_name = '', skeleton = '', real_name_hash = '',"
        " password_hash = NULL, options = '{}', is_sysop = 0, is_banned = 0, is_gone = 1,"
        " merged_into = NULL, folded_label = '', last_signs = '', farewell = ?3"
        f" WHERE {theirs}",
        player_id,
        SOMEBODY,
        FORGOTTEN,
    )
    for name, _ in names:
        labels.give_out(tx, name)
    return sorted({name for pair in names for name in pair})


def _blank_comings_and_goings(tx: Transaction) -> None:
    """A table's last reports name those who came and went before the start, with no ids."""
    query = "SELECT id FROM matches WHERE ended_at IS NULL AND phase IN ('waiting', 'playing')"
    for match in storage.readable(tx, query):
        seated = {"", *(seat.name for seat in match.seats.values())}
        recent = tuple(
            one if one.name in seated else one._replace(name=SOMEBODY) for one in match.recent
        )
        if recent != match.recent:
            changes.save(tx, match, match._replace(recent=recent))
    # One that release 1.0 could not read is kept as it was found, names and all.
    tx.run(
        "UPDATE matches SET log = '', recent = '[]'"
        " WHERE ended_at IS NULL AND is_damaged AND log GLOB '{*'"
    )


@flags.given_by(flags.player_asking)
async def run(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(people.named, args.player)
        change = f"Forget {player.name} (#{player.id}), with their scores"
        if player.is_banned:
            change += ", and so lift their ban"
        async with with_care(args, store, change, logged=f"Forget #{player.id}"):
            names = await store.write(forget, player.id)
        is_scrubbed = await scrubbing.catch_up(store)
    print(*_what_remains(names, store.data_dir, is_scrubbed=is_scrubbed), sep="\n")
    if player.is_banned:
        print("Bans of addresses stay: see dicedoor bans")


def _what_remains(names: list[str], data_dir: Path, *, is_scrubbed: bool) -> Iterator[str]:
    yield "Their name, talk, keys and addresses are gone. Old games show them as Somebody."
    yield "What remains:"
    if not is_scrubbed:
        yield "- Unused space in the database file, which was too busy or too full to be rewritten."
    for path in sorted(data_dir.glob(f"{log.FILE_NAME}*")):
        lines = map(folded, path.read_text("utf-8", "replace").splitlines())
        mentions = counted(sum(any(name in line for name in names) for line in lines), "line")
        yield f"- {mentions} of {path}, and any under an earlier name. Some may have an address."
    backups = data_dir / database.BACKUPS
    yield f"- {counted(len(list(backups.glob('*.db'))), 'backup')} in {backups}, and any elsewhere."
    yield "- Their name wherever somebody else typed it, in talk or in the message of the day."
