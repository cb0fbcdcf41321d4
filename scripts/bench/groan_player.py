"""Ordinary play: roll, save at a fair total, and play again when the game is over."""

import random

from door.games import GAMES
from door.matches import lobby, play
from door.matches.match import Match, Phase
from door.store.transaction import Transaction
from scripts.bench import labels
from scripts.bench.callers import Caller, Callers
from scripts.bench.site import Account, Site
from tests.support import ordinary_play

GAME = "groan"
_RULES = GAMES[GAME].rules
OPEN, ROLL, PLAY_AGAIN = b"g", b"r", b"g"
MOVES_IN_A_GAME = 55  # Roughly.
QUIET_SECONDS = 0.15  # Longer than the wait between two rounds of Jackpot updates.

_STATE_IN_PLAY = (
    "SELECT state FROM seats JOIN matches ON id = match_id"
    " WHERE player_id = ? AND seats.ended_at IS NULL"
)


def begin_games(tx: Transaction, accounts: list[Account]) -> list[Match]:
    return [lobby.play_alone(tx, GAME, account.id) for account in accounts]


def move(tx: Transaction, match: Match) -> Match:
    return play.apply(tx, match, 0, ordinary_play.at_groan(match.state.current))


def stagger_games(tx: Transaction, accounts: list[Account]) -> None:
    """Play each game part of the way, or none would end in the time that a load lasts."""
    for account, match in zip(accounts, begin_games(tx, accounts), strict=True):
        for _ in range(random.randrange(MOVES_IN_A_GAME)):
            if (match := move(tx, match)).phase is Phase.OVER:
                match = lobby.play_alone(tx, GAME, account.id)


def log_in(callers: Callers, accounts: list[Account]) -> dict[Caller, Account]:
    """And into Groan. One who has a game begun lands in it, where the last key does nothing."""
    keys = [account.login_keys + OPEN for account in accounts]
    return dict(zip(callers.dial_many(keys, labels.LOGIN, labels.GROAN), accounts, strict=True))


def next_key(site: Site, account: Account) -> bytes:
    """Asks the database, which takes far less CPU from the server than reading the screen."""
    for (state,) in site.rows(_STATE_IN_PLAY, account.id):
        return _key_with(_RULES.decode(state, _RULES.version).current)
    return PLAY_AGAIN


def key_for_screen(caller: Caller) -> bytes:
    """The same choice, for a caller whose screen is up to date."""
    scores = labels.groan_scores(caller.screen)
    if labels.FINAL_SCORE in scores:
        return PLAY_AGAIN
    return _key_with(scores[labels.CURRENT_POINTS])


def _key_with(current_points: int) -> bytes:
    return ordinary_play.key_for(ordinary_play.at_groan(current_points)).encode()


def press_for_result(callers: Callers, caller: Caller, key: bytes) -> None:
    before = labels.groan_scores(caller.screen)
    caller.press(key)
    callers.wait_for(lambda: labels.groan_scores(caller.screen) not in (before, {}), "a result")
