"""What games against the Master, and their reviews, cost the other callers of a server.

Spells with and without them take turns, so that whatever else the machine does slows both alike.
"""

import math
import time
from collections.abc import Iterator
from itertools import cycle

from door.matches import lobby, play, storage
from door.matches.match import Phase
from door.rules.zilch import computers
from door.store.transaction import Transaction
from scripts.bench import groan_player, labels, recording
from scripts.bench.callers import Caller, Callers
from scripts.bench.effort import Effort
from scripts.bench.pace import keep_pace
from scripts.bench.report import Row, milliseconds, percentile
from scripts.bench.site import Account, Site
from tests.support import ordinary_play

OTHERS, CHALLENGERS, REVIEWERS = 200, 20, 20
SECONDS_BETWEEN_REVIEWS = 2
ROUNDS = 3
MOST_TIMES_SLOWER = 1.5
_IN_PLAY = "SELECT match_id FROM seats WHERE player_id = ? AND ended_at IS NULL"


def run(effort: Effort) -> Iterator[Row]:
    quiet, busy = [], []
    for _ in range(ROUNDS):
        quiet += _waits(effort.seconds / ROUNDS, is_busy=False)
        busy += _waits(effort.seconds / ROUNDS, is_busy=True)
    for what, waits in (("alone", quiet), ("beside the Master and reviews", busy)):
        for percent in (50, 99):
            yield milliseconds(f"Groan keys {what} ({len(waits):,})", waits, percent)
    yield Row("p99, ratio", percentile(busy, 99) / percentile(quiet, 99), "x", MOST_TIMES_SLOWER)


def _waits(seconds: float, *, is_busy: bool) -> list[float]:
    with Site.temporary() as site:
        accounts = site.make_accounts(OTHERS + CHALLENGERS + REVIEWERS)
        others, thinkers = accounts[:OTHERS], accounts[OTHERS:] * is_busy
        site.write(groan_player.stagger_games, others)
        site.write(_finish_games, thinkers[CHALLENGERS:])
        with site.serve() as server, Callers(server.port) as callers:
            players = groan_player.log_in(callers, others)
            crowd = Thinkers(site, callers, thinkers)

            def key_for(actor: Caller) -> bytes:
                crowd.press_what_is_due()
                return groan_player.next_key(site, players[actor])

            spell = keep_pace([server], callers, list(players), key_for, seconds)
            callers.wait_to_see("Chance at the start", crowd.reviewing)
    return [
        wait
        for caller in players
        for pressed, wait in recording.waits_for_results(caller)
        if spell.covers(pressed)
    ]


class Thinkers:
    """Each challenger acts every second. Each review is of a game new to the server."""

    def __init__(self, site: Site, callers: Callers, accounts: list[Account]) -> None:
        self._site, self.reviewing = site, list[Caller]()
        openings = [account.login_keys for account in accounts]
        everybody = callers.dial_many(openings, labels.LOGIN, labels.MENU)
        challengers, self._reviewers = everybody[:CHALLENGERS], everybody[CHALLENGERS:]
        for caller in everybody:
            caller.press(b"zm" if caller in challengers else b"m\r")
        callers.wait_to_see(labels.ZILCH, challengers)
        callers.wait_to_see("Review", self._reviewers)
        self._challengers = cycle(zip(challengers, accounts, strict=False))
        self._next_move = self._next_review = time.time() if accounts else math.inf

    def press_what_is_due(self) -> None:
        if time.time() >= self._next_move:
            self._next_move += 1 / CHALLENGERS
            caller, account = next(self._challengers)
            for (match_id,) in self._site.rows(_IN_PLAY, account.id):
                match = self._site.read(storage.load, match_id)
                if not match.seats[match.state.current].computer:
                    caller.press(
                        ordinary_play.key_for(ordinary_play.at_zilch(match.state)).encode()
                    )
        if time.time() >= self._next_review:
            self._next_review += SECONDS_BETWEEN_REVIEWS
            if not self._reviewers:
                raise SystemExit("Every review has been opened. Give fewer --seconds.")
            self.reviewing.append(self._reviewers.pop())
            self.reviewing[-1].press(b"v")


def _finish_games(tx: Transaction, accounts: list[Account]) -> None:
    for account in accounts:
        match = lobby.play_computers(tx, "zilch", account.id, ["master"])
        while match.phase is Phase.PLAYING:
            place = match.state.current
            action = computers.next_action(match.state, match.seats[place].computer or "steady")
            match = play.apply(tx, match, place, action)
