"""A board's past, made in bulk: finished Groan games, their ledger and the high-score files.

Everybody has played in the last season and in this one, so each file is as large as it can be. Like
those of release 1.0, the games have no moves: no screen that is timed reads another game's.
"""

import random
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from door.games import GAMES
from door.matches import deadlines
from door.rules.groan import turns as groan
from door.rules.groan.turns import GroanState
from door.scores import contests, counting, jackpot
from door.store.transaction import Transaction
from scripts.bench.groan_player import GAME
from scripts.bench.site import Account
from tests.support.ordinary_play import GROAN_SAVES_AT

SAMPLE_GAMES = 5000
GAMES_AT_A_TIME = 10_000


class Sample(NamedTuple):
    """A game played by the rules, but for an empty pot."""

    score: int
    fed: int
    has_won: bool


def make(tx: Transaction, accounts: list[Account], games_each: int) -> None:
    chance = random.Random(0)
    _play_a_season(tx, accounts, games_each // 2, chance)
    contests.end_season(tx)
    _play_a_season(tx, accounts, games_each - games_each // 2, chance)
    count(tx)
    deadlines.follow_the_date(tx)


def count(tx: Transaction, but_for: Collection[str] = ()) -> None:
    for table in counting.in_counting_order(counting.every_table(tx)):
        if table.ladder not in but_for:
            counting.count_now(tx, table)
    while counting.work(tx):
        pass


def _play_a_season(
    tx: Transaction, accounts: list[Account], games_each: int, chance: random.Random
) -> None:
    player_ids = [account.id for account in accounts] * games_each
    chance.shuffle(player_ids)
    turns = GAMES[GAME].options(tx.settings)["turns"]
    samples = chance.choices(_samples(turns), k=len(player_ids))
    games = list(zip(player_ids, samples, strict=True))
    for first in range(0, len(games), GAMES_AT_A_TIME):
        _record(tx, games[first : first + GAMES_AT_A_TIME])


def _record(tx: Transaction, games: list[tuple[int, Sample]]) -> None:
    pot, seed, season = (
        jackpot.pot(tx),
        tx.settings.jackpot_seed,
        contests.stored_season_at(tx, tx.now).id,
    )
    first_id = tx.value("SELECT coalesce(max(id), 0) + 1 FROM matches")
    seats = []
    entries: list[tuple[str, int, int, int | None]] = []
    for match_id, (player_id, (score, fed, has_won)) in enumerate(games, first_id):
        if fed:
            pot += fed
            entries.append(("fed", fed, pot, player_id))
        won = pot if has_won else 0
        if has_won:
            entries += [("won", -won, 0, player_id), ("seed", seed, seed, None)]
            pot = seed
        seats.append((match_id, player_id, score + won, fed, won, has_won))
    tx.db.executemany(
        "INSERT INTO matches (id, game, phase, season_id, began_at, ended_at)"
        f" VALUES (?, 'groan', 'over', {season}, {tx.now}, {tx.now})",
        [(match_id,) for match_id, *_ in seats],
    )
    tx.db.executemany(
        "INSERT INTO seats (place, ended_at, match_id, player_id, score, fed, won, jackpots)"
        f" VALUES (0, {tx.now}, ?, ?, ?, ?, ?, ?)",
        seats,
    )
    tx.run(
        "INSERT INTO results (match_id, player_id, ladder, contest_id, serial, ended_at, score,"
        " choices)"
        " SELECT match_id, player_id, 'groan', ?, 1, ended_at, score, 0 FROM seats"
        " WHERE match_id >= ?",
        *(season, first_id),
    )
    tx.db.executemany(
        f"INSERT INTO ledger (made_at, kind, points, pot, player_id) VALUES ({tx.now}, ?, ?, ?, ?)",
        entries,
    )


@cache
def _samples(turns: int) -> list[Sample]:
    chance = random.Random(0)
    return [_play(GroanState(turns), chance) for _ in range(SAMPLE_GAMES)]


def _play(state: GroanState, chance: random.Random) -> Sample:
    fed, has_won = 0, False
    while state.turns_left:
        faces = tuple(chance.choices(range(1, groan.SIDES + 1), k=groan.DICE))
        step = groan.save(state) if state.current >= GROAN_SAVES_AT else groan.roll(state, faces, 0)
        state, fed, has_won = step.state, fed + step.fed, has_won or step.wins_jackpot
    return Sample(state.saved, fed, has_won)
