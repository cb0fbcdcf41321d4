"""What the main menu shows a player. It needs no game's rules, so a door starts quickly."""

from typing import NamedTuple

from door.matches import summaries
from door.matches.summaries import Unfinished
from door.scores import calendar, contests, news, season_end, standings
from door.scores.contests import Contest
from door.scores.news import NewsItem
from door.scores.standings import ScoreTable, Standing
from door.store.transaction import Transaction

FINAL_TABLE_SECONDS = 7 * calendar.DAY_SECONDS  # How long an event stays on the menu after its end.


class Overview(NamedTuple):
    is_out_of_date: bool  # The calendar must be advanced, and this read again.
    has_late_games: bool  # Somebody's game by post is overdue, and must be dealt with first.
    is_in_the_cup: bool
    is_newcomer: bool  # Has never finished a game.
    today: str
    day_ends_at: float
    unfinished: list[Unfinished]
    open_challenges: list[tuple[int, str, str]]
    tables_waiting: dict[str, int]
    games_left: dict[str, int | None]
    leaders: list[Standing]
    has_notices: bool
    note_writers: list[str]
    seasons_untold: list[int]
    daily_under_way: Contest | None
    has_begun_daily: bool
    daily_standing: Standing | None
    events: list[tuple[Contest, bool]]  # And whether the player has entered.
    message: str
    message_ends_at: float | None
    news: list[NewsItem]
    news_range: tuple[int, int]  # What was read before this call, and the newest that there is.
    complaints: int  # For a sysop.


def of_player(
    tx: Transaction, player_id: int, news_after: int | None, is_sysop: bool = False
) -> Overview:
    events = contests.events_to_come(tx) or [
        one for one in contests.past_events(tx, 1) if tx.now - one.ends_at < FINAL_TABLE_SECONDS
    ]
    first_ladder = next(iter(standings.ladders(tx.games)))
    today, season_id = contests.daily_date(tx), contests.this_season(tx)
    day = contests.day(tx, today)
    note_writers = summaries.note_writers(tx, player_id)
    if is_sysop:
        note_writers += summaries.note_writers(tx, None)
    after = news.read_up_to(tx, player_id) if news_after is None else news_after
    return Overview(
        summaries.is_out_of_date(tx),
        bool(summaries.late_by_post(tx)),
        summaries.is_in_the_cup(tx, player_id),
        not tx.row("SELECT 1 FROM results WHERE player_id = ?", player_id),
        today,
        day.ends_at if day else calendar.end_of(today, calendar.zone_of(tx.settings)),
        summaries.unfinished(tx, player_id),
        summaries.open_challenges(tx, player_id),
        summaries.tables_waiting(tx),
        {name: summaries.games_left_today(tx, game, player_id) for name, game in tx.games.items()},
        standings.page(tx, ScoreTable(first_ladder, season_id), 0, 1),
        summaries.has_notices(tx, player_id),
        note_writers,
        season_end.untold(tx, player_id),
        contests.daily_under_way(tx, player_id),
        bool(day and (entry := contests.entry(tx, day.id, player_id)) and entry.games_begun),
        standings.of_player(tx, day.table, player_id) if day else None,
        [(one, bool(contests.entry(tx, one.id, player_id))) for one in events],
        news.message(tx),
        news.message_ends_at(tx),
        news.concerning(tx, player_id, after, season_id),
        (after, news.newest(tx)),
        summaries.complaints_waiting(tx),
    )
