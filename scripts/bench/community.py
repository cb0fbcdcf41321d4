"""The rest of a lively board, in proportion to its players: contests, ratings, news and challenges.

Their games have results and no moves, as no screen that is timed reads those.
"""

import random

from door.games import RATED, SOLO
from door.matches import deadlines, entering, post
from door.scores import calendar, contests, league, news, standings
from door.scores.contests import Contest
from door.scores.news import NewsKind
from door.scores.standings import OWN_LADDER, ScoreTable
from door.store.transaction import Transaction
from scripts.bench import groan_player, history, zilch_table
from scripts.bench.site import Account

DAY_SECONDS = 86_400
PLAYERS_A_CHALLENGE, PLAYERS_A_FEAT = 100, 10
MEAN_SCORE, SCORE_SPREAD = 225, 55
MOST_SOLO_WINS = 10
SKILL = (25, 4)
ZILCH_SCORES = (10_000, 7000)
EVENT_GAMES = 3
BOARDS = ("ABC", "DEF")


def make(tx: Transaction, crowd: list[Account], visitors: list[Account]) -> None:
    """After `history.make`. Each visitor is challenged by name, and has today's Daily to play."""
    chance, everybody = random.Random(0), crowd + visitors
    tx.now -= DAY_SECONDS
    _play(tx, entering.open_day(tx), everybody, chance)
    tx.now += DAY_SECONDS
    tx.run("UPDATE contests SET season_id = ? WHERE kind = 'day'", contests.this_season(tx))
    _play(tx, entering.open_day(tx), crowd, chance)
    event = contests.add_event(
        tx, "Open", groan_player.GAME, tx.now, tx.now + DAY_SECONDS, EVENT_GAMES
    )
    _play(tx, event, everybody, chance)
    _play_zilch(tx, everybody, chance)
    history.count(tx, but_for=[groan_player.GAME])
    deadlines.follow_the_date(tx)
    history.count(tx, but_for=standings.ladders(tx.games))
    _make_news(tx, everybody)
    for tag in BOARDS:
        league.add(tx, tag)
    for challenger in crowd[::PLAYERS_A_CHALLENGE]:
        post.challenge(tx, zilch_table.GAME, challenger.id, None)
    for challenger, visitor in zip(crowd, visitors, strict=False):
        post.challenge(tx, zilch_table.GAME, challenger.id, visitor.id)


def _play(
    tx: Transaction, contest: Contest, accounts: list[Account], chance: random.Random
) -> None:
    for account in accounts:
        score = max(0, round(chance.gauss(MEAN_SCORE, SCORE_SPREAD)))
        contests.enter(tx, contest, account.id)
        _record(tx, groan_player.GAME, OWN_LADDER.name, contest.id, {account.id: score})


def _play_zilch(tx: Transaction, accounts: list[Account], chance: random.Random) -> None:
    """Each has a rated game and a win over a computer. Opening balances stand for the rest."""
    season, ids = contests.this_season(tx), [account.id for account in accounts]
    chance.shuffle(ids)
    for pair in zip(ids[::2], ids[1::2], strict=True):
        _record(
            tx, zilch_table.GAME, RATED.name, season, dict(zip(pair, ZILCH_SCORES, strict=True))
        )
    for at, player_id in enumerate(ids):
        feats = "" if at % PLAYERS_A_FEAT else "comeback"
        _record(tx, zilch_table.GAME, SOLO.name, season, {player_id: ZILCH_SCORES[0]}, feats)
        wins, mu = chance.randrange(MOST_SOLO_WINS), chance.gauss(*SKILL)
        for period in (season, standings.ALL_TIME):
            line = {"contest_id": period, "player_id": player_id, "had_line": 0, "master_wins": 0}
            solo = {"score": wins, "games": wins, "wins": wins, "mu": 0, "sigma": 0}
            rated = {"score": 0, "games": 5, "wins": 2, "mu": mu, "sigma": SKILL[1]}
            tx.insert("opening_balances", ladder=SOLO.name, **line, **solo)
            tx.insert("opening_balances", ladder=RATED.name, **line, **rated)


def _record(
    tx: Transaction,
    game: str,
    ladder: str,
    contest_id: int,
    scores: dict[int, int],
    feats: str = "",
) -> None:
    shared_dice = {"contest_id": contest_id, "game_number": 1} if ladder == OWN_LADDER.name else {}
    match_id = tx.insert(
        "matches", game=game, phase="over", began_at=tx.now, ended_at=tx.now, **shared_dice
    )
    counted = {
        "ladder": ladder,
        "contest_id": contest_id,
        "serial": 1,
        "choices": 0,
        "feats": feats,
    }
    for place, (player_id, score) in enumerate(scores.items()):
        has_won = score == ZILCH_SCORES[0]
        own = {"match_id": match_id, "player_id": player_id, "score": score, "ended_at": tx.now}
        tx.insert("seats", place=place, has_won=has_won, **own)
        tx.insert("results", has_won=has_won, has_winner=game == zilch_table.GAME, **counted, **own)


def _make_news(tx: Transaction, accounts: list[Account]) -> None:
    """Everybody has called today, and been overtaken by the leader, which is never stale."""
    [leader] = standings.page(tx, ScoreTable(groan_player.GAME, contests.this_season(tx)), 0, 1)
    overtaking = {"other_id": leader.player_id, "subject": groan_player.GAME}
    tx.run("UPDATE players SET last_call_at = ? - id", tx.now)
    for account in accounts:
        news.report(tx, NewsKind.OVERTAKEN, account.id, **overtaking)
        news.note_call(tx, account.id, calendar.today(tx))
