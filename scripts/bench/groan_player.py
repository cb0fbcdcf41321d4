"""Ordinary play: roll, save at a fair total, and play again when the game is over."""

import random

from door.store import groan
from door.store.transaction import Transaction
from scripts.bench.callers import Caller, Callers
from scripts.bench.site import Account, Site

ROLL, SAVE, PLAY_AGAIN = b"r", b"s", b"g"
SAVES_AT = 50
MOVES_IN_A_GAME = 55  # Roughly.


def begin_games(tx: Transaction, accounts: list[Account]) -> None:
    for account in accounts:
        groan.begin_or_resume(tx, account.id)


def stagger_games(tx: Transaction, accounts: list[Account]) -> None:
    """Play each game part of the way, or none would end in the time that a load lasts."""
    for account in accounts:
        play = groan.begin_or_resume(tx, account.id)
        for _ in range(random.randrange(MOVES_IN_A_GAME)):
            move = groan.save if play.game.current >= SAVES_AT else groan.roll
            if (play := move(tx, account.id)).result:
                play = groan.begin_or_resume(tx, account.id)


def log_in(callers: Callers, accounts: list[Account]) -> dict[Caller, Account]:
    """Each has a game begun, and so lands in it."""
    keys = [account.login_keys for account in accounts]
    return dict(zip(callers.dial_many(keys, b"Handle:", b"Turns Left"), accounts, strict=True))


def next_key(site: Site, account: Account) -> bytes:
    """Asks the database, which takes far less CPU from the server than reading the screen."""
    for (current,) in site.rows(
        "SELECT current FROM groan_in_play WHERE player_id = ?", account.id
    ):
        return SAVE if current >= SAVES_AT else ROLL
    return PLAY_AGAIN
