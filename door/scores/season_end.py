"""A season that is over, for one player: the champions, their places and their best moment."""

from enum import StrEnum
from typing import NamedTuple

from door.errors import Refusal
from door.reasons import Reason
from door.scores import contests, news, standings
from door.scores.contests import Contest
from door.scores.news import NewsKind
from door.scores.standings import ScoreTable, Standing
from door.store.transaction import Transaction

MOST_TOLD = 3  # To somebody who has been away for months.


class Highlight(StrEnum):
    """The kinds of best moment. A player is shown the first that they had."""

    JACKPOT = "jackpot"
    COMEBACK = "comeback"
    MARGIN = "margin"
    BEST_GAME = "best game"
    BEST_TURN = "best turn"


class Final(NamedTuple):
    """How one of a season's tables ended."""

    title: str
    champions: list[str]
    own: Standing | None
    players: int


class SeasonEnd(NamedTuple):
    season: Contest
    finals: list[Final]
    highlight: tuple[Highlight, int] | None


def untold(tx: Transaction, player_id: int) -> list[int]:
    """The ended seasons to show a player, the oldest first; none until their tables are counted."""
    rows = tx.rows(
        "SELECT contests.id, EXISTS (SELECT 1 FROM score_tables INDEXED BY score_tables_behind"
        "  WHERE is_behind AND contest_id = contests.id)"
        " FROM players CROSS JOIN contests WHERE players.id = ? AND contests.kind = 'season'"
        " AND +is_closed AND closed_serial > season_told AND +ends_at > joined_at"
        " ORDER BY begins_at DESC LIMIT ?",
        *(player_id, MOST_TOLD),
    )
    return [] if any(is_behind for _, is_behind in rows) else [one for one, _ in reversed(rows)]


def note_told(tx: Transaction, player_id: int, season_id: int) -> None:
    serial = tx.value("SELECT closed_serial FROM contests WHERE id = ?", season_id) or 0
    tx.run("UPDATE players SET season_told = max(season_told, ?) WHERE id = ?", serial, player_id)


def of(tx: Transaction, season_id: int, player_id: int) -> SeasonEnd:
    if not (found := contests.where(tx, "id = ? AND kind = 'season' AND is_closed", season_id)):
        raise Refusal(Reason.SEASON_IS_NOT_OVER)
    [season] = found
    titles = news.items(tx, "news.kind = ? AND at = ?", NewsKind.TITLE, season.ends_at)
    finals = [
        Final(
            ladder.title,
            [one.name for one in titles if (one.contest_id, one.subject) == (season_id, name)],
            standings.of_player(tx, ScoreTable(name, season_id), player_id),
            standings.size(tx, ScoreTable(name, season_id)),
        )
        for name, ladder in standings.seasonal_ladders(tx.games).items()
    ]
    finals = [one for one in finals if one.champions or one.own]
    return SeasonEnd(season, finals, _highlight(tx, season, player_id))


def _highlight(tx: Transaction, season: Contest, player_id: int) -> tuple[Highlight, int] | None:
    window = (player_id, season.begins_at, season.ends_at)
    won = news.items(
        tx, "player_id = ? AND at >= ? AND +at < ? AND news.kind = ?", *window, NewsKind.JACKPOT
    )
    figures = tx.row(
        f"SELECT max(deficit * is_rated * ({news.IS_COMEBACK_SQL})), max(score - par),"
        " max(score * (par IS NULL AND NOT best_turn)), max(best_turn * is_rated) FROM results"
        " WHERE player_id = ? AND +ended_at >= ? AND +ended_at < ?"
        " AND set_aside IS NULL AND NOT is_void",
        *window,
    )
    jackpot = max((item.points for item in won), default=0)
    found = zip(Highlight, (jackpot, *figures), strict=True)
    return next(((kind, figure) for kind, figure in found if figure and figure > 0), None)
