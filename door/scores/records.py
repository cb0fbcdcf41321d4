"""A player's record, for their card."""

from typing import NamedTuple

from door.core.plugin import Ladder, Plugin
from door.players import contacts, players
from door.scores import daily, fame, feats, seasons, standings
from door.scores.fame import Title
from door.scores.standings import ScoreTable, Standing
from door.store.transaction import Transaction

RECENT_GAMES = 24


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


class Card(NamedTuple):
    name: str
    records: dict[Plugin, Record]
    titles: list[Title]
    streak: int
    feats: set[str]
    is_blocked: bool  # By the reader.
    against: list[tuple[str, int, int]]  # By game: wins and losses.


def card(tx: Transaction, player_id: int, reader_id: int) -> Card:
    return Card(
        players.get(tx, player_id).name,
        {game: _record(tx, game, player_id) for game in tx.games.values()},
        [title for title in fame.titles(tx) if title.player_id == player_id],
        daily.present_streak(tx, player_id),
        feats.earned(tx, player_id),
        player_id in contacts.blocked_by(tx, reader_id),
        [] if player_id == reader_id else _meetings(tx, reader_id, player_id),
    )


def _meetings(tx: Transaction, player_id: int, other_id: int) -> list[tuple[str, int, int]]:
    at_tables = tx.rows(
        "SELECT game, sum(own.has_won > other.has_won), sum(own.has_won < other.has_won)"
        " FROM seats AS own CROSS JOIN seats AS other USING (match_id)"
        " JOIN matches ON id = match_id"
        " WHERE own.player_id = ? AND +other.player_id = ? AND own.ended_at NOT NULL GROUP BY game",
        *(player_id, other_id),
    )
    on_days = tx.rows(
        "SELECT ?, sum(own.score > other.score), sum(own.score < other.score)"
        " FROM entries CROSS JOIN contests ON id = contest_id AND kind = 'day'"
        " CROSS JOIN standings AS own ON (own.ladder, own.season) = ('contest', id)"
        " CROSS JOIN standings AS other ON (other.ladder, other.season) = ('contest', id)"
        " WHERE entries.player_id = ? AND own.player_id = ? AND other.player_id = ? GROUP BY kind",
        *(daily.TITLE, player_id, player_id, other_id),
    )
    return [
        (tx.games[game].title, *tally) for game, *tally in at_tables if game in tx.games
    ] + on_days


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
