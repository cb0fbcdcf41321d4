"""News of a player moving up a season's table."""

from door.core.plugin import Ladder, RankedBy
from door.scores import news, seasons, standings
from door.scores.news import NewsKind
from door.scores.standings import KEY_SQL, ScoreTable
from door.store.transaction import Transaction

MOST_TOLD = 20


def score_in(tx: Transaction, table: ScoreTable, player_id: int) -> int | None:
    score: int | None = tx.value(f"SELECT score FROM standings WHERE {KEY_SQL}", *table, player_id)
    return score


def report(tx: Transaction, ladder: Ladder, season: int, player_id: int, was: int | None) -> None:
    """`was` is the score that they had before this game."""
    table = ScoreTable(ladder.name, season)
    score = score_in(tx, table, player_id) or 0
    if was is not None and score <= was:
        return
    for (passed,) in tx.rows(
        "SELECT player_id FROM listed_standings WHERE ladder = ? AND season = ? AND score < ?"
        " AND score >= ? ORDER BY score DESC LIMIT ?",
        *(*table, score, -(2**31) if was is None else was + 1, MOST_TOLD),
    ):
        news.report(tx, NewsKind.OVERTAKEN, passed, other_id=player_id, subject=ladder.name)
    if ladder.ranked_by is RankedBy.BEST_GAME and score and _leads(tx, table, player_id):
        is_record = _leads(tx, ScoreTable(ladder.name, seasons.ALL_TIME), player_id, score)
        kind = NewsKind.RECORD if is_record else NewsKind.LEAD
        news.report(tx, kind, player_id, points=score, subject=ladder.title)


def is_still_ahead(tx: Transaction, item: news.NewsItem) -> bool:
    table = ScoreTable(item.subject, seasons.latest(tx))
    passed, passer = (score_in(tx, table, one or 0) for one in (item.player_id, item.other_id))
    return passed is not None and passer is not None and passer > passed


def _leads(tx: Transaction, table: ScoreTable, player_id: int, score: int | None = None) -> bool:
    leaders = standings.page(tx, table, 0, 1)
    return any(one.player_id == player_id and score in (None, one.score) for one in leaders)
