"""What gives a main menu most to say: news, a Daily that all have played, and challenges."""

import random

from door.matches import entering, post
from door.scores import daily, seasons, standings
from door.scores.news import NewsKind
from door.store.transaction import Transaction
from scripts.bench import groan_player, zilch_table
from scripts.bench.site import Account

PLAYERS_A_CHALLENGE = 100
HIGHEST_DAILY_SCORE = 400


def make(tx: Transaction, accounts: list[Account], callers: list[Account]) -> None:
    """After `history.make`. Each of the callers is challenged by name."""
    _report_every_game(tx)
    _play_the_daily(tx, accounts)
    others = [account for account in accounts if account not in callers]
    for challenger in others[::PLAYERS_A_CHALLENGE]:
        post.challenge(tx, zilch_table.GAME, challenger.id, None)
    for challenger, caller in zip(others, callers, strict=False):
        post.challenge(tx, zilch_table.GAME, challenger.id, caller.id)


def _report_every_game(tx: Transaction) -> None:
    """As an overtaking by the leader, which is never stale."""
    [leader] = standings.page(tx, standings.ScoreTable(groan_player.GAME, seasons.latest(tx)), 0, 1)
    tx.run(
        "INSERT INTO news (day, kind, player_id, other_id, subject)"
        " SELECT ?, ?, player_id, ?, ladder FROM results",
        *(daily.today(tx), NewsKind.OVERTAKEN, leader.player_id),
    )


def _play_the_daily(tx: Transaction, accounts: list[Account]) -> None:
    """Its table only: the menu reads none of its games."""
    day, _ = entering.play_daily(tx, accounts[0].id)
    chance = random.Random(0)
    tx.db.executemany(
        "INSERT OR IGNORE INTO entries (player_id, contest_id, games_begun) VALUES (?, ?, 1)",
        [(account.id, day.id) for account in accounts],
    )
    for account in accounts:
        score = chance.randrange(HIGHEST_DAILY_SCORE)
        standings.add_points(tx, day.table, account.id, score, account.id)
