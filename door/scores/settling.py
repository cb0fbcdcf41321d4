"""Giving out a contest's points and titles, once it has ended and its games are finished."""

from bisect import bisect_left

from door.scores import daily, fame, feats, league, news, seasons, standings
from door.scores.contests import Contest, ContestKind
from door.scores.news import NewsKind
from door.scores.standings import KEY_SQL, ScoreTable
from door.store.transaction import Transaction

_STREAK_FEATS = ((feats.WEEK, 7, False), (feats.MONTH, 30, False), (feats.PAR_WEEK, 7, True))


def settle(tx: Transaction, contest: Contest) -> None:
    tx.run("UPDATE contests SET is_settled = 1 WHERE id = ?", contest.id)
    if contest.kind == ContestKind.DAY:
        _give_points(tx, contest)
    else:
        _crown(tx, contest)
    tx.broadcast(news.HEADLINES_TOPIC)
    standings.announce_change(tx)


def take_back_points(tx: Transaction, contest_id: int, player_id: int) -> None:
    """If it was a day, and gave them any."""
    for season, points, has_won in tx.rows(
        "SELECT season, points, has_won FROM entries JOIN contests ON id = contest_id"
        " WHERE (player_id, contest_id) = (?, ?) AND points",
        *(player_id, contest_id),
    ):
        for table in (season, seasons.ALL_TIME):
            key = (daily.SEASON_LADDER.name, table, player_id)
            tx.run(
                "UPDATE standings SET score = score - ?, wins = wins - ?, games = games - 1"
                f" WHERE {KEY_SQL}",
                *(points, has_won, *key),
            )
            tx.run(f"DELETE FROM standings WHERE {KEY_SQL} AND NOT games", *key)


def _give_points(tx: Transaction, day: Contest) -> None:
    """To the season in which the day ended, which is settled only after it."""
    season = tx.value("SELECT min(id) FROM contests WHERE kind = 'season' AND NOT is_settled")
    tx.run("UPDATE contests SET season = ? WHERE id = ?", season, day.id)
    rows = standings.page(tx, day.table)
    scores = sorted(row.score for row in rows)
    for row in rows:
        points = daily.points(row.score, bisect_left(scores, row.score), day.par or 0)
        has_won = row.score == scores[-1]
        for table in (season, seasons.ALL_TIME):
            place = ScoreTable(daily.SEASON_LADDER.name, table)
            standings.add_points(tx, place, row.player_id, points, day.id, has_won=has_won)
        tx.run(
            "UPDATE entries SET points = ?, has_won = ? WHERE (player_id, contest_id) = (?, ?)",
            *(points, has_won, row.player_id, day.id),
        )
        rank = 1 + len(scores) - bisect_left(scores, row.score + 1)
        placing = f"{rank} of {len(rows)}"
        news.report(
            tx, NewsKind.DAY_PLACED, row.player_id, points=points, detail=placing, day=day.name
        )
        if has_won:
            par = str(day.par)
            news.report(
                tx, NewsKind.DAY_WON, row.player_id, points=row.score, detail=par, day=day.name
            )
        if has_won and row.score > scores[0]:
            feats.award(tx, row.player_id, feats.DAY_WON, day.name)
        for feat, days, over_par in _STREAK_FEATS:
            if daily.streak(tx, row.player_id, day.name, over_par=over_par) >= days:
                feats.award(tx, row.player_id, feat, day.name)


def _crown(tx: Transaction, contest: Contest) -> None:
    is_season = contest.kind == ContestKind.SEASON
    for board in league.ranking(tx, contest.id)[:1] if is_season else ():
        tx.run(
            "UPDATE contests SET top_board = ?, top_board_score = ? WHERE id = ?",
            *(board.name, board.score, contest.id),
        )
    day = seasons.day_of(min(tx.now, contest.ended_at), seasons.zone_of(tx.settings))
    for title in fame.titles_of(tx, contest):
        what = f"{title.of} in season {contest.name}" if is_season else contest.name
        if title.player_id is None:
            news.report(tx, NewsKind.BOARD_TITLE, subject=contest.name, detail=title.name, day=day)
        else:
            news.report(
                tx, NewsKind.TITLE, title.player_id, points=title.score, subject=what, day=day
            )
            feats.award(tx, title.player_id, feats.CHAMPION, day)
