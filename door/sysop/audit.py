"""Checking that the database is whole and that its separate records of each point agree.

The tables that grow with the games are read in the order in which they are stored, and summed here.
GROUP BY would sort them, or hop about them by an index.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from door import progress
from door.core.plugin import RankedBy
from door.errors import Refusal
from door.matches import replay, storage
from door.matches.match import Match
from door.players.players import MEMBERS_SQL
from door.scores import jackpot, seasons
from door.store import database
from door.store.transaction import Transaction

FINISHED_GAMES_REPLAYED = 1000


class Audit(NamedTuple):
    players: int
    games: int
    totals: dict[str, int]  # By kind of ledger entry, signed as the pot sees them.
    pot: int
    problems: list[str]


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
        ("Step 5 of 5: the high scores", _standings(tx)),
    ):
        with progress.stage(words):
            problems += check
    players = tx.value(f"SELECT count(*) FROM players WHERE {MEMBERS_SQL}")
    games = tx.value("SELECT count(DISTINCT match_id) FROM results")
    return Audit(players, games, totals, jackpot.pot(tx), problems)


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
    states = [match.game.rules.decode(match.opening), *(one.after for one in replay.moves(match))]
    return bool(states[-1] == match.state)


def _standings(tx: Transaction) -> Iterator[str]:
    for game in tx.games.values():
        for ladder in game.ladders:
            is_by_best = ladder.ranked_by is RankedBy.BEST_GAME
            kept = tx.run(
                f"SELECT season, player_id, {'score' if is_by_best else 'wins'}, games"
                " FROM standings WHERE ladder = ?",
                ladder.name,
            )
            if {row[:2]: row[2:] for row in kept} != _tally(tx, ladder.name, is_by_best):
                yield f"The {ladder.title} high-score file does not match the finished games."
    if _differ(
        tx,
        "SELECT season, player_id, sum(score), count(*) FROM results WHERE ladder = 'contest'"
        " GROUP BY 1, 2",
        "SELECT season, player_id, score, games FROM standings WHERE ladder = 'contest'"
        " AND season IN (SELECT id FROM contests WHERE games)",
    ):
        yield "The table of a Daily or an event does not match its games."
    if _differ(
        tx,
        "SELECT ladder, season, score, count(*) FROM listed_standings GROUP BY 1, 2, 3",
        "SELECT ladder, season, score, players FROM score_counts WHERE players",
    ):
        yield "The rank counts do not match the high-score files."


def _tally(
    tx: Transaction, ladder: str, is_by_best: bool
) -> dict[tuple[int, int], tuple[int, int]]:
    """By season and player: their best score or their wins, and their games."""
    tally: dict[tuple[int, int], tuple[int, int]] = {}
    for season, player_id, figure in tx.run(
        f"SELECT season, player_id, {'score' if is_by_best else 'has_won'} FROM results"
        " WHERE ladder = ? AND NOT is_struck",
        ladder,
    ):
        for key in {(season, player_id), (seasons.ALL_TIME, player_id)}:
            so_far, games = tally.get(key, (figure if is_by_best else 0, 0))
            tally[key] = (max(so_far, figure) if is_by_best else so_far + figure, games + 1)
    return tally


def _differ(tx: Transaction, one: str, other: str) -> bool:
    return any(
        tx.row(f"SELECT * FROM ({first}) EXCEPT SELECT * FROM ({second}) LIMIT 1")
        for first, second in ((one, other), (other, one))
    )
