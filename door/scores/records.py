"""Looking back: the Hall of Fame, and a player's own card."""

from typing import NamedTuple

from door.scores import seasons, standings
from door.scores.standings import Ladder, ScoreTable, Standing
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


class Card(NamedTuple):
    games: int
    best: int
    average: float
    jackpots: int
    fed: int
    groan_accuracy: float | None
    zilch_accuracy: float | None
    recent: list[int]  # The oldest first.
    this_season: dict[Ladder, Standing | None]
    all_time: dict[Ladder, Standing | None]


def fame(tx: Transaction, most_wins: int) -> Fame:
    champions = []
    for season in seasons.every(tx)[1:]:
        leaders = {
            ladder: leader
            for ladder in Ladder
            for leader in standings.page(tx, ScoreTable(ladder, season.id), 0, 1)
            if ladder is Ladder.GROAN or leader.wins
        }
        if leaders:
            champions.append(Champions(season.name, leaders))
    wins = tx.rows(
        "SELECT label, -points, made_at FROM ledger JOIN players ON players.id = player_id"
        " WHERE ledger.kind = 'won' ORDER BY points, ledger.id LIMIT ?",
        most_wins,
    )
    return Fame(champions, [BigWin(*row) for row in wins])


def card(tx: Transaction, player_id: int) -> Card:
    played = "FROM groan_games WHERE player_id = ? AND NOT is_struck"
    games, best, average = tx.row(f"SELECT count(*), max(score), avg(score) {played}", player_id)
    jackpots, fed = tx.row(
        "SELECT total(jackpots), total(fed) FROM ("
        "SELECT jackpots, fed FROM groan_games WHERE player_id = ?1"
        " UNION ALL SELECT jackpots, fed FROM groan_in_play WHERE player_id = ?1)",
        player_id,
    )
    recent = tx.rows(f"SELECT score {played} ORDER BY id DESC LIMIT ?", player_id, RECENT_GAMES)
    this_season, all_time = (
        {
            ladder: standings.of_player(tx, ScoreTable(ladder, season), player_id)
            for ladder in Ladder
        }
        for season in (seasons.latest(tx), seasons.ALL_TIME)
    )
    scores = [score for (score,) in reversed(recent)]
    accuracies = [
        tx.value(
            f"SELECT total(good_choices) / sum(choices) FROM {table} WHERE player_id = ?", player_id
        )
        for table in ("groan_games", "zilch_results")
    ]
    return Card(
        games,
        best or 0,
        average or 0,
        int(jackpots),
        int(fed),
        accuracies[0],
        accuracies[1],
        scores,
        this_season,
        all_time,
    )
