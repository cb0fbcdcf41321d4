"""Making one player of two.

The old row stays, as a way in. Their finished games follow a few at a time: see `scores.moving`.
"""

from argparse import Namespace

from door.errors import Refusal
from door.matches import changes, withdrawal
from door.matches.match import Match
from door.players import guests, labels, presence
from door.scores import counting, moving, results
from door.store.transaction import Transaction
from door.sysop import bans, flags, people
from door.sysop.asking import with_care
from door.sysop.flags import Parser
from door.sysop.wiring import existing_store

MERGED = "The sysop has joined your two records into one. Please call again."
# Where both players have a row with the same key, the one that is there stays.
_REFERENCES = (
    "addresses.player_id blocks.player_id blocks.blocked_id callers.player_id complaints.player_id"
    " complaints.speaker_id remarks.player_id remarks.to_id removals.player_id ssh_keys.player_id"
    " entries.player_id cup_members.player_id"
)


def _merge_flags(command: Parser) -> None:
    command.add_argument("old", metavar="FROM", help="the player whose record moves")
    command.add_argument("kept", metavar="INTO", help="the player whose name stays")
    flags.asking(command)


@flags.given_by(_merge_flags)
async def run(args: Namespace) -> None:
    async with existing_store(args) as store:
        old = await store.read(people.named, args.old)
        kept = await store.read(people.named, args.kept)
        async with with_care(args, store, await store.read(describe, old.id, kept.id)):
            await store.write(merge, old.id, kept.id)
        ways_in = (await store.read(people.dossier_of, kept.id)).ways_in
    print(f"Ways in: {'; '.join(ways_in)}")


def describe(tx: Transaction, from_id: int, into_id: int) -> str:
    """What the sysop is asked to agree to. Refuses a merge that cannot be made."""
    old, kept = people.require_present(tx, from_id), people.require_present(tx, into_id)
    if from_id == into_id:
        raise Refusal(f"Both of those are {kept.name}.")
    if guests.is_shared(tx, from_id) or guests.is_shared(tx, into_id):
        raise Refusal("A guest has no record, and cannot be merged.")
    change = f"Merge {old.name} (#{old.id}) into {kept.name} (#{kept.id})"
    if old.is_sysop != kept.is_sysop:
        change += f", which gives {kept.name if old.is_sysop else old.name} the sysop menu"
    if old.is_banned != kept.is_banned:
        change += f", and so ban {kept.name if old.is_banned else old.name}"
    return change


def merge(tx: Transaction, from_id: int, into_id: int) -> None:
    describe(tx, from_id, into_id)
    is_banned = tx.value("SELECT max(is_banned) FROM players WHERE id IN (?, ?)", from_id, into_id)
    for player_id in (from_id, into_id):
        presence.hang_up(tx, player_id, MERGED)
    _move_unfinished_games(tx, from_id, into_id)
    _move_the_rest(tx, from_id, into_id)
    _redirect(tx, from_id, into_id)
    for match in withdrawal.unfinished(tx, into_id):
        changes.save(tx, match, match)  # So that their tables show the new name.
    moving.begin(tx, from_id, into_id)
    if is_banned:
        bans.ban_player(tx, into_id)
    results.announce_change_of_names(tx)
    counting.work(tx)


def _move_unfinished_games(tx: Transaction, from_id: int, into_id: int) -> None:
    """One person cannot play against themselves, or have two goes at one game of a contest."""
    for own_id, other_id in ((from_id, into_id), (into_id, from_id)):
        for match in withdrawal.unfinished(tx, own_id):
            is_against_self = own_id == from_id and match.place_of(into_id) is not None
            if is_against_self or _has_begun_first(tx, other_id, match):
                withdrawal.withdraw(tx, match, own_id)
    unfinished = "SELECT match_id FROM seats WHERE player_id = ? AND ended_at IS NULL"
    tx.run(
        f"UPDATE matches SET opener_id = ? WHERE id IN ({unfinished}) AND opener_id = ?",
        *(into_id, from_id, from_id),
    )
    tx.run(
        "UPDATE seats SET player_id = ? WHERE player_id = ? AND ended_at IS NULL"
        f" AND match_id NOT IN ({unfinished})",
        *(into_id, from_id, into_id),
    )


def _has_begun_first(tx: Transaction, player_id: int, match: Match) -> bool:
    """Whether the player began this match's game of its contest before this match began."""
    contest = match.pace.contest
    return contest is not None and bool(
        tx.row(
            "SELECT 1 FROM entries WHERE (player_id, contest_id) = (?, ?)"
            " AND (games_begun, -match_id) > (?, ?)",
            *(player_id, contest.id, match.pace.game_number, -match.id),
        )
    )


def _move_the_rest(tx: Transaction, from_id: int, into_id: int) -> None:
    # Of two entries in a contest, the one that has got further stands, or else the earlier one.
    tx.run(
        "DELETE FROM entries AS kept WHERE player_id = ? AND EXISTS (SELECT 1 FROM entries"
        " WHERE (player_id, contest_id) = (?, kept.contest_id)"
        " AND (games_begun, -match_id) > (kept.games_begun, -kept.match_id))",
        *(into_id, from_id),
    )
    tx.run(
        "DELETE FROM cup_members WHERE player_id IN (?, ?) AND lost_match_id NOT NULL",
        from_id,
        into_id,
    )
    for reference in _REFERENCES.split():
        _move(tx, reference, from_id, into_id)
    tx.run("DELETE FROM remarks WHERE player_id = ?1 AND to_id = ?1", into_id)
    tx.run("DELETE FROM blocks WHERE player_id = ?1 AND blocked_id = ?1", into_id)
    tx.run(
        "UPDATE news SET player_id = ? WHERE player_id = ? AND table_id IS NULL", into_id, from_id
    )
    tx.run(
        "DELETE FROM news WHERE player_id = ?1 AND other_id IN (?1, ?2) AND table_id IS NULL",
        *(into_id, from_id),
    )
    tx.run(
        "INSERT INTO call_counts SELECT day, ?, line, calls FROM call_counts WHERE player_id = ?"
        " ON CONFLICT (day, player_id, line) DO UPDATE SET calls = calls + excluded.calls",
        *(into_id, from_id),
    )
    tx.run("DELETE FROM call_counts WHERE player_id = ?", from_id)


def _move(tx: Transaction, reference: str, from_id: int, into_id: int) -> None:
    table, column = reference.split(".")
    tx.run(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", into_id, from_id)
    tx.run(f"DELETE FROM {table} WHERE {column} = ?", from_id)


def _redirect(tx: Transaction, from_id: int, into_id: int) -> None:
    name, password_hash = tx.row(
        "SELECT folded_name, password_hash FROM players WHERE id = ?", from_id
    )
    tx.run(
        "UPDATE players SET password_hash = coalesce(password_hash, ?),"
        " (is_sysop, joined_at, last_call_at, season_told) ="
        " (SELECT max(is_sysop), min(joined_at), max(last_call_at), max(season_told) FROM players"
        "  WHERE id IN (?, ?))"
        " WHERE id = ?",
        *(password_hash, from_id, into_id, into_id),
    )
    tx.run(
        "UPDATE players SET merged_into = ?, is_gone = 1, is_banned = 0, folded_label = ''"
        " WHERE id = ? OR merged_into = ?",
        *(into_id, from_id, from_id),
    )
    labels.give_out(tx, name)
