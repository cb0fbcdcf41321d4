"""The first count of a file from release 1.1 or earlier, which leaves every table as it read."""

from door import progress
from door.scores import balances, calendar, contests, counting, league, news, scoring, standings
from door.scores.contests import ContestKind
from door.scores.news import NewsKind
from door.scores.standings import ScoreTable
from door.store.transaction import Transaction


def take_over_old_tables(tx: Transaction) -> None:
    zone = calendar.zone_of(tx.settings)
    if tx.settings.seasons == "monthly":
        for season in contests.where(tx, "kind = 'season' AND ends_at IS NULL"):
            _, ends_at = calendar.month_of(season.begins_at, zone)
            tx.run("UPDATE contests SET ends_at = ? WHERE id = ?", ends_at, season.id)
    query = "SELECT day, serial, kind, player_id, other_id, contest_id, subject FROM staged_news"
    for day, *item in tx.rows(query):
        tx.run(
            "INSERT INTO news (at, serial, kind, player_id, other_id, contest_id, subject)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(calendar.start_of(day, zone), *item),
        )
    tx.run(
        "UPDATE news SET is_untold = serial > (SELECT news_read FROM players WHERE id = player_id)"
        " WHERE kind IN (?, ?, ?)",
        *(NewsKind.DECLINED, NewsKind.UNANSWERED, NewsKind.SEAT_LOST),
    )
    if tx.row("SELECT 1 FROM results"):
        _count_with_balances(tx)
    tx.run("DROP TABLE staged_standings")
    tx.run("DROP TABLE staged_news")


def _count_with_balances(tx: Transaction) -> None:
    tables = counting.in_counting_order(counting.every_table(tx))
    with progress.stage("Counting the score tables", len(tables)) as stage:
        for table in stage.each(tables):
            counting.count_now(tx, table)
            if balances.take(tx, table):
                counting.count_now(tx, table)
            if _note_field(tx, table):
                counting.count_now(tx, table)
    while counting.work(tx):
        pass
    tx.run(  # A feat that no game can account for stays as it was reported.
        "DELETE FROM news WHERE table_id IS NULL AND kind = ?1 AND (player_id, subject) IN"
        f" (SELECT player_id, subject FROM news WHERE kind = ?1 AND table_id AND {news.LIVE_SQL})",
        NewsKind.FEAT,
    )


def _note_field(tx: Transaction, table: ScoreTable) -> bool:
    """Store a closed contest's checksum. Says whether the table's own titles depend on it."""
    contest = contests.get(tx, table.contest_id) if table.contest_id else None
    if contest is None or not contest.is_closed:
        return False
    update = "UPDATE contests SET opening_field = ? WHERE id = ?"
    if contest.kind == ContestKind.DAY:
        tx.run(update, scoring.field_of_day(tx, contest), contest.id)
    elif table.ladder == league.ladder_of(tx.games).name:
        tx.run(update, scoring.field_of_boards(tx, standings.live_id(tx, table)), contest.id)
        return league.exists(tx)
    return False
