"""Making one player of two.

The record moves. The old row stays as a way in, and holds what one person cannot have twice: a
seat opposite their other self, and a second go on the same shared dice. Those count for nothing.
"""

from door.errors import Refusal
from door.matches import changes, withdrawal
from door.players import labels, presence
from door.scores import recounting, settling, standings
from door.scores.news import NewsKind
from door.scores.standings import KEY_SQL
from door.store.transaction import Transaction
from door.upkeep import bans, finding

MERGED = "The sysop has joined your two records into one. Please call again."
# Where both players have a row with the same key, the one that is there stays.
_REFERENCES = (
    "addresses.player_id blocks.player_id blocks.blocked_id complaints.player_id"
    " complaints.speaker_id feats.player_id ledger.player_id matches.opener_id news.player_id"
    " news.other_id remarks.player_id removals.player_id ssh_keys.player_id entries.player_id"
)


def merge(tx: Transaction, from_id: int, into_id: int) -> None:
    old, kept = finding.require_present(tx, from_id), finding.require_present(tx, into_id)
    if from_id == into_id:
        raise Refusal(f"Both of those are {kept.name}.")
    for player_id in (from_id, into_id):
        presence.hang_up(tx, player_id, MERGED)
    _move_games(tx, from_id, into_id)
    _move_standings(tx, from_id, into_id)
    _move_the_rest(tx, from_id, into_id)
    _redirect(tx, from_id, into_id)
    for match in withdrawal.unfinished(tx, into_id):
        changes.save(tx, match, match)  # So that their tables show the new name.
    if old.is_banned or kept.is_banned:
        bans.ban_player(tx, into_id)
    bans.announce_change_of_names(tx)


def _move_games(tx: Transaction, from_id: int, into_id: int) -> None:
    together = tx.rows(
        "SELECT match_id FROM seats WHERE player_id = ?"
        " INTERSECT SELECT match_id FROM seats WHERE player_id = ?",
        *(from_id, into_id),
    )
    for match in withdrawal.unfinished(tx, from_id):
        if (match.id,) in together:
            withdrawal.withdraw(tx, match, from_id)
    for contest_id, late_id in _second_goes(tx, from_id, into_id):
        _discount(tx, contest_id, late_id)
    for table in ("results", "seats"):
        tx.run(
            f"UPDATE {table} SET player_id = ? WHERE player_id = ?"
            " AND match_id NOT IN (SELECT match_id FROM seats WHERE player_id = ?)",
            *(into_id, from_id, into_id),
        )
    tx.run("UPDATE results SET ladder = '' WHERE player_id = ?", from_id)


def _second_goes(tx: Transaction, from_id: int, into_id: int) -> list[tuple[int, int]]:
    """The contests on shared dice that both entered, and which of the two began later."""
    first_match = (
        "SELECT min(id) FROM seats JOIN matches ON id = match_id"
        " WHERE player_id = entries.player_id AND contest_id = entries.contest_id"
    )
    began = tx.rows(
        f"SELECT contest_id, player_id, ({first_match}) AS first_match FROM entries"
        " JOIN contests ON id = contest_id WHERE player_id IN (?, ?) AND games"
        " ORDER BY first_match IS NULL, first_match",
        *(from_id, into_id),
    )
    first: dict[int, int] = {}
    return [(one, who) for one, who, _ in began if first.setdefault(one, who) != who]


def _discount(tx: Transaction, contest_id: int, player_id: int) -> None:
    for match in withdrawal.unfinished(tx, player_id):
        if match.contest_id == contest_id:
            withdrawal.withdraw(tx, match, player_id)
    theirs = (contest_id, player_id)
    settling.take_back_points(tx, *theirs)
    tx.run("UPDATE results SET ladder = '' WHERE season = ? AND player_id = ?", *theirs)
    tx.run("DELETE FROM standings WHERE season = ? AND player_id = ?", *theirs)
    tx.run("DELETE FROM entries WHERE contest_id = ? AND player_id = ?", *theirs)
    tx.run(
        "DELETE FROM news WHERE day = (SELECT name FROM contests WHERE id = ? AND kind = 'day')"
        " AND player_id = ? AND kind IN (?, ?)",
        *(*theirs, NewsKind.DAY_WON, NewsKind.DAY_PLACED),
    )


def _move_standings(tx: Transaction, from_id: int, into_id: int) -> None:
    """Totals add up. Of two ratings, the one from more games stands."""
    ladders = standings.ladders(tx.games)
    for *table, score, games, wins in tx.rows(
        "SELECT ladder, season, score, games, wins FROM standings WHERE player_id = ?", from_id
    ):
        if table[0] in ladders:
            tx.run(f"DELETE FROM standings WHERE {KEY_SQL} AND games < ?", *table, into_id, games)
        else:
            tx.run(
                "UPDATE standings SET score = score + ?, games = games + ?, wins = wins + ?"
                f" WHERE {KEY_SQL}",
                *(score, games, wins, *table, into_id),
            )
    _move(tx, "standings.player_id", from_id, into_id)
    for ladder in ladders.values():
        recounting.recount(tx, ladder, into_id)


def _move_the_rest(tx: Transaction, from_id: int, into_id: int) -> None:
    called = "FROM news WHERE player_id = ? AND kind = ?"
    tx.run(
        f"DELETE {called} AND day IN (SELECT day {called})",
        *(from_id, NewsKind.CALLED, into_id, NewsKind.CALLED),
    )
    for reference in _REFERENCES.split():
        _move(tx, reference, from_id, into_id)
    tx.run("DELETE FROM blocks WHERE player_id = blocked_id")
    tx.run("DELETE FROM news WHERE player_id = ? AND other_id = player_id", into_id)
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
        " (is_sysop, joined_at, last_call_at) ="
        " (SELECT max(is_sysop), min(joined_at), max(last_call_at) FROM players WHERE id IN (?, ?))"
        " WHERE id = ?",
        *(password_hash, from_id, into_id, into_id),
    )
    tx.run(
        "UPDATE players SET merged_into = ?, is_gone = 1, is_banned = 1"
        " WHERE id = ? OR merged_into = ?",
        *(into_id, from_id, from_id),
    )
    labels.give_out(tx, name)
