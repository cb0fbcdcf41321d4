"""The rest of a lively board, in proportion to its players: contests, ratings, news and challenges.

The tables are filled without games behind them, as no screen that is timed reads those.
"""

import random

from door.games.zilch import RATED, SOLO
from door.matches import calendar, entering, post
from door.scores import contests, league, news, ratings, standings
from door.scores.contests import Contest
from door.scores.news import NewsKind
from door.scores.standings import ScoreTable
from door.store.transaction import Transaction
from scripts.bench import groan_player, zilch_table
from scripts.bench.site import Account

DAY_SECONDS = 86_400
PLAYERS_A_CHALLENGE, PLAYERS_A_FEAT = 100, 10
MEAN_SCORE, SCORE_SPREAD = 225, 55
RATING_SPREAD = 150
MOST_SOLO_WINS = 10
EVENT_GAMES = 3
BOARDS = ("ABC", "DEF")


def make(tx: Transaction, crowd: list[Account], visitors: list[Account]) -> None:
    """After `history.make`. Each visitor is challenged by name, and has today's Daily to play."""
    chance, everybody = random.Random(0), crowd + visitors
    tx.now -= DAY_SECONDS
    _play(tx, _open_the_daily(tx, crowd[0]), everybody, chance)
    tx.now += DAY_SECONDS
    calendar.advance(tx)
    _play(tx, _open_the_daily(tx, crowd[0]), crowd, chance)
    event = contests.add_event(
        tx, "Open", groan_player.GAME, tx.now, tx.now + DAY_SECONDS, EVENT_GAMES
    )
    _play(tx, event, everybody, chance)
    _rank_at_zilch(tx, everybody, chance)
    _make_news(tx, everybody)
    for tag in BOARDS:
        league.add(tx, tag)
    for challenger in crowd[::PLAYERS_A_CHALLENGE]:
        post.challenge(tx, zilch_table.GAME, challenger.id, None)
    for challenger, visitor in zip(crowd, visitors, strict=False):
        post.challenge(tx, zilch_table.GAME, challenger.id, visitor.id)


def _open_the_daily(tx: Transaction, first: Account) -> Contest:
    return entering.play_daily(tx, first.id)[0]


def _play(
    tx: Transaction, contest: Contest, accounts: list[Account], chance: random.Random
) -> None:
    for account in accounts:
        score = max(0, round(chance.gauss(MEAN_SCORE, SCORE_SPREAD)))
        contests.enter(tx, contest.id, account.id)
        standings.add_points(tx, contest.table, account.id, score, account.id)


def _rank_at_zilch(tx: Transaction, accounts: list[Account], chance: random.Random) -> None:
    for season in (contests.this_season(tx), standings.ALL_TIME):
        for account in accounts:
            rating = round(chance.gauss(ratings.NEW_RATING, RATING_SPREAD))
            wins = chance.randint(1, MOST_SOLO_WINS)
            for ladder, score in ((RATED, rating), (SOLO, wins)):
                table = ScoreTable(ladder.name, season)
                standings.add_points(tx, table, account.id, score, account.id, has_won=True)


def _make_news(tx: Transaction, accounts: list[Account]) -> None:
    """Everybody has called today, and been overtaken by the leader, which is never stale."""
    [leader] = standings.page(tx, ScoreTable(groan_player.GAME, contests.this_season(tx)), 0, 1)
    tx.run(
        "INSERT INTO news (day, kind, player_id, other_id, subject)"
        " SELECT ?, ?, player_id, ?, ladder FROM results",
        *(contests.daily_date(tx), NewsKind.OVERTAKEN, leader.player_id),
    )
    tx.run("UPDATE players SET last_call_at = ? - id", tx.now)
    for account in accounts:
        news.report(tx, NewsKind.CALLED, account.id)
    for account in accounts[::PLAYERS_A_FEAT]:
        feats.award(tx, account.id, "benefactor")
