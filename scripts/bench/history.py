"""A board's past, made in bulk: finished Groan games, their ledger and the high-score files.

Every game falls in the current season, so that season's file is as large as it can be.
"""

import random
from functools import cache
from typing import NamedTuple

from door.games.groan import rules as groan
from door.games.groan.rules import Game, Outcome
from door.scores import jackpot, seasons
from door.store.transaction import Transaction
from scripts.bench.groan_player import SAVES_AT
from scripts.bench.site import Account

SAMPLE_GAMES = 5000
GAMES_AT_A_TIME = 10_000


class Sample(NamedTuple):
    """A game played by the rules, but for an empty pot."""

    score: int
    fed: int
    has_won: bool


def make(tx: Transaction, accounts: list[Account], games_each: int) -> None:
    chance = random.Random(0)
    player_ids = [account.id for account in accounts] * games_each
    chance.shuffle(player_ids)
    samples = chance.choices(_samples(tx.settings.groan_turns), k=len(player_ids))
    games = list(zip(player_ids, samples, strict=True))
    for first in range(0, len(games), GAMES_AT_A_TIME):
        _record(tx, games[first : first + GAMES_AT_A_TIME])
    for season in (seasons.latest(tx), seasons.ALL_TIME):
        tx.run(
            "INSERT INTO standings (ladder, season, player_id, score, game_id, scored_at, games)"
            " SELECT 'groan', ?, player_id, max(score), id, ended_at, count(*)"
            " FROM groan_games GROUP BY player_id",
            season,
        )


def _record(tx: Transaction, games: list[tuple[int, Sample]]) -> None:
    pot, seed, season = jackpot.pot(tx), tx.settings.jackpot_seed, seasons.latest(tx)
    finished = []
    entries: list[tuple[str, int, int, int | None]] = []
    for player_id, (score, fed, has_won) in games:
        if fed:
            pot += fed
            entries.append(("fed", fed, pot, player_id))
        won = pot if has_won else 0
        if has_won:
            entries += [("won", -won, 0, player_id), ("seed", seed, seed, None)]
            pot = seed
        finished.append((player_id, score + won, fed, won, has_won))
    tx.db.executemany(
        "INSERT INTO groan_games"
        " (season, began_at, ended_at, coached, player_id, score, fed, won, jackpots)"
        f" VALUES ({season}, {tx.now}, {tx.now}, 0, ?, ?, ?, ?, ?)",
        finished,
    )
    tx.db.executemany(
        f"INSERT INTO ledger (made_at, kind, points, pot, player_id) VALUES ({tx.now}, ?, ?, ?, ?)",
        entries,
    )


@cache
def _samples(turns: int) -> list[Sample]:
    chance = random.Random(0)
    return [_play(Game(turns), chance) for _ in range(SAMPLE_GAMES)]


def _play(game: Game, chance: random.Random) -> Sample:
    fed, has_won = 0, False
    while not game.is_over:
        faces = tuple(chance.choices(range(1, groan.SIDES + 1), k=groan.DICE))
        game = groan.save(game) if game.current >= SAVES_AT else groan.roll(game, faces, 0)
        assert game.last
        fed += game.last.fed
        has_won |= game.last.outcome is Outcome.JACKPOT
    return Sample(game.saved, fed, has_won)
