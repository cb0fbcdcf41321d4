"""Looking back: the Hall of Fame, and a player's own record."""

from typing import NamedTuple

from door.core.plugin import Ladder, Plugin, RankedBy
from door.scores import seasons, standings
from door.scores.standings import ScoreTable, Standing
from door.store.transaction import Transaction

RECENT_GAMES = 24


class Champions(NamedTuple):
    season: str
    by_ladder: dict[Ladder, Standing]


class BigWin(NamedTuple):
    name: str
    points: int
    won_at: float


class Fame(NamedTuple):
    champions: list[Champions]  # The latest season first.
    wins: list[BigWin]


class Record(NamedTuple):
    """One player's, at one game."""

    games: int
    best: int
    average: float
    accuracy: float | None
    jackpots: int
    fed: int
    recent: list[int]  # Scores, the oldest first.
    this_season: dict[Ladder, Standing | None]
    all_time: dict[Ladder, Standing | None]


def fame(tx: Transaction, most_wins: int) -> Fame:
    champions = []
    for season in seasons.every(tx)[1:]:
        leaders = {
            ladder: leader
            for ladder in standings.ladders(tx.games).values()
            for leader in standings.page(tx, ScoreTable(ladder.name, season.id), 0, 1)
            if ladder.ranked_by is RankedBy.BEST_GAME or leader.wins
        }
        if leaders:
            champions.append(Champions(season.name, leaders))
    wins = tx.rows(
        "SELECT label, -points, made_at FROM ledger JOIN players ON players.id = player_id"
        " WHERE ledger.kind = 'won' ORDER BY points, ledger.id LIMIT ?",
        most_wins,
    )
    return Fame(champions, [BigWin(*row) for row in wins])


def of_player(tx: Transaction, player_id: int) -> dict[Plugin, Record]:
    return {game: _record(tx, game, player_id) for game in tx.games.values()}


def _record(tx: Transaction, game: Plugin, player_id: int) -> Record:
    values = (player_id, *(ladder.name for ladder in game.ladders))
    played = (
        f"FROM results WHERE player_id = ? AND ladder IN ({', '.join('?' * len(game.ladders))})"
    )
    games, best, average = tx.row(
        f"SELECT count(*), max(score), avg(score) {played} AND NOT is_struck", *values
    )
    recent = tx.rows(
        f"SELECT score {played} AND NOT is_struck ORDER BY id DESC LIMIT ?", *values, RECENT_GAMES
    )
    jackpots, fed = tx.row(
        "SELECT total(jackpots), total(fed) FROM seats JOIN matches ON id = match_id"
        " WHERE player_id = ? AND game = ?",
        *(player_id, game.name),
    )
    this_season, all_time = (
        {
            ladder: standings.of_player(tx, ScoreTable(ladder.name, season), player_id)
            for ladder in game.ladders
        }
        for season in (seasons.latest(tx), seasons.ALL_TIME)
    )
    return Record(
        games,
        best or 0,
        average or 0,
        tx.value(f"SELECT total(good_choices) / sum(choices) {played}", *values),
        int(jackpots),
        int(fed),
        [score for (score,) in reversed(recent)],
        this_season,
        all_time,
    )
