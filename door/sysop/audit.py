"""Checking that the database is whole and that its separate records of each point agree."""

from collections.abc import Iterator
from typing import NamedTuple

from door.core.plugin import RankedBy
from door.errors import Refusal
from door.matches import replay, storage
from door.matches.match import Match
from door.scores import jackpot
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
    if problems := [found for (found,) in tx.rows("PRAGMA integrity_check") if found != "ok"]:
        return Audit(0, 0, totals, 0, problems)
    totals.update(tx.rows("SELECT kind, sum(points) FROM ledger GROUP BY kind"))
    for check in (_references, _ledger, _matches, _standings):
        problems += check(tx)
    players = tx.value("SELECT count(*) FROM players WHERE NOT is_gone")
    games = tx.value("SELECT count(DISTINCT match_id) FROM results")
    return Audit(players, games, totals, jackpot.pot(tx), problems)


def _references(tx: Transaction) -> Iterator[str]:
    for table, row, parent, _ in tx.rows("PRAGMA foreign_key_check"):
        yield f"Row {row} of {table} refers to a missing row of {parent}."


def _ledger(tx: Transaction) -> Iterator[str]:
    running = 0
    for entry, kind, points, pot in tx.run("SELECT id, kind, points, pot FROM ledger ORDER BY id"):
        if running + points != pot:
            yield f"Ledger entry {entry} leaves {pot} in the pot, not {running + points}."
        if kind == jackpot.Change.WON and pot:
            yield f"Ledger entry {entry} paid out only part of the pot."
        running = pot
    for name, fed, won in tx.rows(
        """
        SELECT label, sum(fed), sum(won) FROM (
            SELECT player_id, fed, won FROM seats
            UNION ALL SELECT player_id, -points * (kind = 'fed'), points * (kind = 'won')
                FROM ledger
        ) JOIN players ON players.id = player_id GROUP BY player_id HAVING sum(fed) OR sum(won)
        """
    ):
        yield f"The games of {name} and the ledger differ by {fed} fed and {won} won."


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
            counted, kept = ("max(score)", "score") if is_by_best else ("sum(has_won)", "wins")
            totals = (
                f"player_id, {counted}, count(*) FROM results WHERE ladder = ? AND NOT is_struck"
            )
            if _differ(
                tx,
                f"SELECT season, {totals} AND season GROUP BY 1, 2"
                f" UNION ALL SELECT 0 * season, {totals} GROUP BY 1, 2",
                f"SELECT season, player_id, {kept}, games FROM standings WHERE ladder = ?",
                *[ladder.name] * 3,
            ):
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


def _differ(tx: Transaction, one: str, other: str, *values: object) -> bool:
    return any(
        tx.row(f"SELECT * FROM ({first}) EXCEPT SELECT * FROM ({second}) LIMIT 1", *values)
        for first, second in ((one, other), (other, one))
    )
