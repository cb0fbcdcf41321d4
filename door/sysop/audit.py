"""Checking that the database is whole and that its separate records of each point agree."""

from collections.abc import Iterator
from typing import NamedTuple

from door.games.groan import rules as groan
from door.scores import jackpot
from door.scores.standings import BAND_MASK
from door.store.transaction import Transaction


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
    for check in (_references, _ledger, _games_in_play, _standings):
        problems += check(tx)
    players = tx.value("SELECT count(*) FROM players")
    games = tx.value("SELECT count(*) FROM groan_games")
    games += tx.value("SELECT count(DISTINCT table_id) FROM zilch_results")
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
            SELECT player_id, fed, won FROM groan_games
            UNION ALL SELECT player_id, fed, won FROM groan_in_play
            UNION ALL SELECT player_id, -points * (kind = 'fed'), points * (kind = 'won')
                FROM ledger
        ) JOIN players ON players.id = player_id GROUP BY player_id HAVING sum(fed) OR sum(won)
        """
    ):
        yield f"The games of {name} and the ledger differ by {fed} fed and {won} won."


def _games_in_play(tx: Transaction) -> Iterator[str]:
    for name, turns, history, *stored in tx.rows(
        "SELECT label, turns, history, turns_left, current, saved"
        " FROM groan_in_play JOIN players ON players.id = player_id"
    ):
        games = [groan.Game(turns), *(after for _, _, after in groan.replay(turns, history))]
        if stored != [games[-1].turns_left, games[-1].current, games[-1].saved]:
            yield f"The Groan game of {name} does not follow from its moves."


def _standings(tx: Transaction) -> Iterator[str]:
    games = "count(*) FROM groan_games WHERE NOT is_struck GROUP BY 1, 2"
    if _differ(
        tx,
        f"SELECT season, player_id, max(score), {games}"
        f" UNION ALL SELECT 0 * season, player_id, max(score), {games}",
        "SELECT season, player_id, score, games FROM standings WHERE ladder = 'groan'",
    ):
        yield "The Groan high-score file does not match the finished games."
    results = "count(*), sum(has_won) FROM zilch_results WHERE NOT is_struck GROUP BY 1, 2, 3"
    if _differ(
        tx,
        f"SELECT ladder, season, player_id, {results}"
        f" UNION ALL SELECT ladder, 0 * season, player_id, {results}",
        "SELECT ladder, season, player_id, games, wins FROM standings WHERE ladder != 'groan'",
    ):
        yield "The Zilch high-score files do not match the finished games."
    if _differ(
        tx,
        "SELECT ladder, season, score, count(*) FROM standings GROUP BY 1, 2, 3",
        "SELECT ladder, season, score, players FROM score_counts",
    ) or _differ(
        tx,
        f"SELECT ladder, season, score | {BAND_MASK}, count(*) FROM standings GROUP BY 1, 2, 3",
        "SELECT ladder, season, top, players FROM band_counts WHERE players",
    ):
        yield "The rank counts do not match the high-score files."


def _differ(tx: Transaction, one: str, other: str) -> bool:
    return any(
        tx.row(f"SELECT * FROM ({first}) EXCEPT SELECT * FROM ({second}) LIMIT 1")
        for first, second in ((one, other), (other, one))
    )
