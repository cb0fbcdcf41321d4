"""Checking that the database is whole and that its separate records of each point agree.

The tables that grow with the games are read in the order in which they are stored, and summed here.
GROUP BY would sort them, or hop about them by an index.
"""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from door import progress, settings
from door.errors import Refusal
from door.matches import replay, storage
from door.matches.match import Match
from door.players.players import MEMBERS_SQL
from door.scores import contests, counting, jackpot, standings
from door.scores.standings import ScoreTable
from door.store import database
from door.store.transaction import Transaction
from door.sysop import wiring
from door.text import counted, printable

FINISHED_GAMES_REPLAYED = 1000


class Audit(NamedTuple):
    players: int
    games: int
    totals: dict[str, int]  # By kind of ledger entry, signed as the pot sees them.
    pot: int
    problems: list[str]
    miscounted: Sequence[str] = ()  # Score tables that differ from a fresh count.
    is_counting: bool = False  # So they could not be checked.


def audit(tx: Transaction) -> Audit:
    totals = dict.fromkeys(map(str, jackpot.Change), 0)
    database.make_room_for_a_check(tx.db)
    with progress.stage("Step 1 of 5: the file"):
        if problems := [found for (found,) in tx.rows("PRAGMA integrity_check") if found != "ok"]:
            return Audit(0, 0, totals, 0, problems)
    for words, check in (
        ("Step 2 of 5: references", _references(tx)),
        ("Step 3 of 5: the ledger", _ledger(tx, totals)),
        ("Step 4 of 5: the games", _matches(tx)),
    ):
        with progress.stage(words):
            problems += check
    with progress.stage("Step 5 of 5: the score tables"):
        is_counting = counting.is_behind(tx)
        differing = [] if is_counting else list(counting.differences(tx))
        miscounted = [_name_of(tx, table) for table in differing]
    players = tx.value(f"SELECT count(*) FROM players WHERE {MEMBERS_SQL}")
    games = tx.value("SELECT count(DISTINCT match_id) FROM results")
    return Audit(players, games, totals, jackpot.pot(tx), problems, miscounted, is_counting)


def _references(tx: Transaction) -> Iterator[str]:
    for table, row, parent, _ in tx.rows("PRAGMA foreign_key_check"):
        yield f"Row {row} of {table} refers to a missing row of {parent}."


def _ledger(tx: Transaction, totals: dict[str, int]) -> Iterator[str]:
    """Adds up `totals` on the way."""
    fed: Counter[int] = Counter()  # By player: what their games say, less what the ledger does.
    won: Counter[int] = Counter()
    running = 0
    for entry, kind, points, pot, player_id in tx.run(
        "SELECT id, kind, points, pot, player_id FROM ledger ORDER BY id"
    ):
        if running + points != pot:
            yield f"Ledger entry {entry} leaves {pot} in the pot, not {running + points}."
        if kind == jackpot.Change.FED:
            fed[player_id] -= points
        elif kind == jackpot.Change.WON:
            won[player_id] += points
            if pot:
                yield f"Ledger entry {entry} paid out only part of the pot."
        totals[kind] += points
        running = pot
    for player_id, has_fed, has_won in tx.run("SELECT player_id, fed, won FROM seats"):
        fed[player_id] += has_fed
        won[player_id] += has_won
    for old, kept in tx.run("SELECT id, merged_into FROM players WHERE merged_into NOT NULL"):
        fed[kept] += fed.pop(old, 0)
        won[kept] += won.pop(old, 0)
    forgotten = [
        one for (one,) in tx.run("SELECT id FROM players WHERE is_gone AND merged_into IS NULL")
    ]
    for one in forgotten[1:]:  # Which of them had been merged is forgotten too.
        fed[forgotten[0]] += fed.pop(one, 0)
        won[forgotten[0]] += won.pop(one, 0)
    for one, name in tx.run("SELECT id, label FROM players ORDER BY id"):
        if fed[one] or won[one]:
            yield f"The games of {name} and the ledger differ by {fed[one]} fed and {won[one]} won."


def _matches(tx: Transaction) -> Iterator[str]:
    """Every unfinished match, and the latest finished ones, are played through again."""
    for (match_id,) in tx.rows(
        "SELECT id FROM matches WHERE ended_at IS NULL OR id > (SELECT max(id) - ? FROM matches)",
        FINISHED_GAMES_REPLAYED,
    ):
        try:
            match = storage.find(tx, match_id)
            is_sound = match is None or not match.opening or _follows_from_its_moves(match)
        except storage.Unsupported:
            continue
        except (Refusal, ValueError, LookupError, TypeError):
            is_sound = False
        if not is_sound:
            yield f"Game {match_id} does not follow from its moves."
    for (match_id,) in tx.rows("SELECT id FROM matches WHERE is_damaged"):
        yield f"Game {match_id} could not be read, and was retired unfinished."
    for (match_id,) in tx.rows(
        "SELECT DISTINCT match_id FROM results JOIN seats USING (match_id, player_id)"
        " WHERE results.score != seats.score"
    ):
        yield f"Game {match_id} was counted with another score than it ended on."


def _follows_from_its_moves(match: Match) -> bool:
    replayed = replay.at_the_end(match)
    if not match.register:
        return bool(replayed.state == match.state)
    return (replayed.scores(), replayed.register) == (match.scores(), match.register)


def _name_of(tx: Transaction, table: ScoreTable) -> str:
    contest = contests.get(tx, table.contest_id) if table.contest_id else None
    of = standings.every_ladder(tx.games)[table.ladder].title or (contest.kind if contest else "")
    return f"{of.capitalize()}, {contest.name if contest else 'all time'}"


async def run(args: Namespace) -> int:
    async with wiring.existing_store(args) as store:
        found = await store.read(audit)
    for problem in found.problems:
        print(f"PROBLEM: {printable(problem)}")
    if found.problems:
        print(f"{store.path} failed the check. Bring back a backup with: dicedoor restore FILE")
        return 1
    for table in found.miscounted:
        print(f"PROBLEM: This score table does not match the finished games: {printable(table)}.")
    if found.miscounted:
        print("The games themselves are sound. To put the tables right, run: dicedoor recount")
        return 1
    if found.is_counting:
        print("The score tables are being counted afresh, so they were not checked.")
    totals = found.totals
    print(
        f"Ledger: {totals['seed']} seeded + {totals['fed']} fed + {totals['adjusted']} adjusted"
        f" = {-totals['won']} won + {found.pot} in the Jackpot"
    )
    counts = f"{counted(found.players, 'player')}, {counted(found.games, 'finished game')}"
    if store.settings_mistake():  # Standard error has had it in full.
        print(f"PROBLEM: {settings.FILE_NAME} has a mistake. The database is sound: {counts}.")
        return 1
    print(f"OK: {counts}.")
    return 0
