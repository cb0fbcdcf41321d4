"""Titles, feats, streaks and big wins: the Hall of Fame, and a player's card."""

from typing import NamedTuple

from door.errors import Refusal
from door.players import contacts, players
from door.plugin import Feat, Games, Ladder, Plugin, RankedBy
from door.reasons import Reason
from door.scores import calendar, contests, league, news, scoring, standings
from door.scores.news import NewsItem, NewsKind
from door.scores.standings import (
    ALL_TIME,
    DAILY_LADDER,
    DAILY_TITLE,
    OWN_LADDER,
    ScoreTable,
    Standing,
)
from door.store.transaction import Transaction

RECENT_GAMES = 24
MARGIN = "margin"


class Title(NamedTuple):
    contest: str
    of: str  # The ladder, or an event's game.
    player_id: int | None  # None for a league's board.
    name: str
    score: int
    unit: str


class BigWin(NamedTuple):
    player_id: int | None  # None for one who has been forgotten.
    name: str
    points: int
    won_at: float


class Record(NamedTuple):
    """One player's figures at one game."""

    games: int
    best: int
    average: float
    accuracy: float | None
    jackpots: int
    fed: int
    recent: list[int]  # Scores, the oldest first.
    this_season: dict[Ladder, Standing | None]
    all_time: dict[Ladder, Standing | None]


class DailyRecord(NamedTuple):
    days: int
    days_won: int
    days_over_par: int
    average_margin: float | None
    best_margin: int | None
    rank: int | None  # This season.


class Card(NamedTuple):
    name: str
    records: dict[Plugin, Record]
    daily: DailyRecord
    titles: list[Title]
    streak: int
    feats: set[str]
    is_blocked: bool  # By the reader.
    against: list[tuple[str, int, int]]  # By game: wins and losses.


def every_feat(games: Games) -> dict[str, Feat]:
    of_games = {key: feat for game in games.values() for key, feat in game.feats.items()}
    return of_games | scoring.FEATS


def titles(tx: Transaction, most_contests: int = -1) -> list[Title]:
    """The latest first."""
    ended = "is_closed = 1 AND NOT is_cancelled AND +kind != 'day' ORDER BY ends_at DESC LIMIT ?"
    since = min((one.ends_at for one in contests.where(tx, ended, most_contests)), default=tx.now)
    return _titles(
        tx, "news.kind IN (?, ?) AND at >= ?", NewsKind.TITLE, NewsKind.BOARD_TITLE, since
    )


def _titles(tx: Transaction, condition: str, *values: object) -> list[Title]:
    ladders = standings.every_ladder(tx.games)
    order = {name: place for place, name in enumerate(ladders)}

    def title(item: NewsItem) -> Title:
        if item.kind == NewsKind.BOARD_TITLE:
            board = league.name_of(item.subject, tx.settings)
            return Title(item.contest, "Boards", None, board, item.points, "points")
        ladder, game = ladders[item.subject], tx.games.get(item.contest_game)
        of = (game.title if game else item.contest_game) if ladder is OWN_LADDER else ladder.title
        unit = RankedBy.BEST_GAME if ladder.ranked_by is RankedBy.TOTAL else ladder.ranked_by
        return Title(
            item.contest,
            of,
            item.player_id,
            item.name,
            item.points,
            MARGIN if item.is_margin else unit,
        )

    found = [
        item
        for item in news.items(tx, f"{condition} ORDER BY +news.id", *values)
        if item.kind == NewsKind.BOARD_TITLE or item.subject in ladders
    ]
    found.sort(
        key=lambda item: (-item.at, -(item.contest_id or 0), order.get(item.subject, len(order)))
    )
    return list(map(title, found))


def biggest_wins(tx: Transaction, most: int) -> list[BigWin]:
    rows = tx.rows(
        "SELECT CASE WHEN NOT winner.is_gone THEN winner.id END, winner.label, -points, made_at"
        " FROM ledger CROSS JOIN players ON players.id = player_id"
        " CROSS JOIN players AS winner ON winner.id = coalesce(players.merged_into, players.id)"
        " WHERE ledger.kind = 'won' AND NOT winner.is_banned AND winner.guest_of IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM matches WHERE id = match_id AND voided_at NOT NULL)"
        " ORDER BY points, ledger.id LIMIT ?",
        most,
    )
    return [BigWin(*row) for row in rows]


def streak(tx: Transaction, player_id: int, date: str) -> int:
    return sum(1 for _ in scoring.streak_back_from(tx, player_id, date))


def present_streak(tx: Transaction, player_id: int) -> int:
    """Not having played yet today does not break it, and a game under way adds to it."""
    if day := contests.daily_under_way(tx, player_id):
        return streak(tx, player_id, calendar.shifted(day.name, -1)) + 1
    date = contests.daily_date(tx)
    return streak(tx, player_id, date) or streak(tx, player_id, calendar.shifted(date, -1))


def card(tx: Transaction, player_id: int, reader_id: int) -> Card:
    if not tx.row("SELECT 1 FROM players WHERE id = ? AND NOT is_gone", player_id):
        raise Refusal(Reason.NO_SUCH_PLAYER)
    feats = news.items(tx, "player_id = ? AND news.kind = ?", player_id, NewsKind.FEAT)
    return Card(
        players.get(tx, player_id).name,
        {game: _record(tx, game, player_id) for game in tx.games.values()},
        _daily_record(tx, player_id),
        _titles(tx, "player_id = ? AND news.kind = ?", player_id, NewsKind.TITLE),
        present_streak(tx, player_id),
        {item.subject for item in feats},
        player_id in contacts.blocked_by(tx, reader_id),
        [] if player_id == reader_id else _meetings(tx, reader_id, player_id),
    )


def _meetings(tx: Transaction, player_id: int, other_id: int) -> list[tuple[str, int, int]]:
    at_tables = tx.rows(
        "SELECT game, sum(own.has_won > other.has_won), sum(own.has_won < other.has_won)"
        " FROM seats AS own CROSS JOIN seats AS other USING (match_id)"
        " JOIN matches ON id = match_id WHERE own.player_id = ? AND +other.player_id = ?"
        " AND own.ended_at NOT NULL AND voided_at IS NULL GROUP BY game",
        *(player_id, other_id),
    )
    on_days = tx.rows(
        "SELECT ?, sum(own.ranking > other.ranking), sum(own.ranking < other.ranking)"
        " FROM entries CROSS JOIN contests ON contests.id = entries.contest_id AND kind = 'day'"
        " CROSS JOIN score_tables AS day"
        "  ON (day.ladder, day.contest_id, day.state) = ('contest', contests.id, 'live')"
        " CROSS JOIN standings AS own ON (own.table_id, own.player_id) = (day.id, ?)"
        " CROSS JOIN standings AS other ON (other.table_id, other.player_id) = (day.id, ?)"
        " WHERE entries.player_id = ? GROUP BY kind",
        *(DAILY_TITLE, player_id, other_id, player_id),
    )
    by_game = [(tx.games[game].title, *tally) for game, *tally in at_tables if game in tx.games]
    return by_game + on_days


def _daily_record(tx: Transaction, player_id: int) -> DailyRecord:
    days, over_par, average, best = tx.row(
        "SELECT count(*), total(score > par), avg(score - par), max(score - par) FROM results"
        " CROSS JOIN contests ON contests.id = contest_id WHERE player_id = ? AND kind = 'day'"
        " AND set_aside IS NULL AND NOT is_void",
        player_id,
    )
    this_season, all_time = (
        standings.of_player(tx, ScoreTable(DAILY_LADDER.name, season), player_id)
        for season in (contests.this_season(tx), ALL_TIME)
    )
    days_won = all_time.wins if all_time else 0
    rank = this_season.rank if this_season else None
    return DailyRecord(days, days_won, int(over_par), average, best, rank)


def _record(tx: Transaction, game: Plugin, player_id: int) -> Record:
    values = (player_id, *(ladder.name for ladder in game.ladders))
    played = (
        f"FROM results WHERE player_id = ? AND +ladder IN ({', '.join('?' * len(game.ladders))})"
        " AND is_rated AND set_aside IS NULL AND NOT is_void"
    )
    games, best, average, accuracy = tx.row(
        f"SELECT count(*), max(score), avg(score), total(good_choices) / sum(choices) {played}",
        *values,
    )
    recent = tx.rows(f"SELECT score {played} ORDER BY id DESC LIMIT ?", *values, RECENT_GAMES)
    jackpots, fed = tx.row(
        "SELECT total(jackpots), total(fed) FROM seats JOIN matches ON id = match_id"
        " WHERE player_id = ? AND game = ? AND voided_at IS NULL",
        *(player_id, game.name),
    )
    this_season, all_time = (
        {
            ladder: standings.of_player(tx, ScoreTable(ladder.name, season), player_id)
            for ladder in game.ladders
        }
        for season in (contests.this_season(tx), ALL_TIME)
    )
    scores = [score for (score,) in reversed(recent)]
    return Record(
        games,
        best or 0,
        average or 0,
        accuracy,
        int(jackpots),
        int(fed),
        scores,
        this_season,
        all_time,
    )
