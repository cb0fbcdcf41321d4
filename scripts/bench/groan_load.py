"""A server full of Groan players, some of them acting, and everything measured about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scripts.bench import groan_player, jackpot_changes, recording
from scripts.bench.callers import Caller, Callers
from scripts.bench.pace import Spell, keep_pace
from scripts.bench.report import Row, milliseconds
from scripts.bench.server import Server
from scripts.bench.site import Account, Site


class Waits(NamedTuple):
    keys: list[float]
    jackpot: list[float]

    def rows(self, key_target: float | None, jackpot_target: float | None) -> Iterator[Row]:
        keys = f"key to committed result ({len(self.keys):,})"
        changes = f"Jackpot change to the last screen ({len(self.jackpot):,})"
        yield milliseconds(keys, self.keys, 50)
        yield milliseconds(keys, self.keys, 99, key_target)
        yield milliseconds(changes, self.jackpot, 50)
        yield milliseconds(changes, self.jackpot, 99, jackpot_target)


class GroanLoad:
    """It plays in spells, so that something else can be measured between them."""

    def __init__(
        self,
        server: Server,
        site: Site,
        callers: Callers,
        accounts: list[Account],
        acting: int,
    ) -> None:
        self.spell = Spell()
        self._server, self._site, self._callers = server, site, callers
        self._empty_rss = server.rss_bytes()
        self._players = groan_player.log_in(callers, accounts)
        self._actors = list(self._players)[_spread(acting, len(accounts))]
        self._earlier_changes = len(jackpot_changes.so_far(site.data_dir)) - 1

    def play(self, seconds: float) -> None:
        self.spell = self.spell.and_then(
            keep_pace([self._server], self._callers, self._actors, self._next_key, seconds)
        )

    def kilobytes_a_caller(self) -> float:
        return (self._server.rss_bytes() - self._empty_rss) / len(self._players) / 1000

    def waits(self) -> Waits:
        changes = jackpot_changes.so_far(self._site.data_dir)[self._earlier_changes :]
        keys = [
            wait
            for caller in self._actors
            for pressed, wait in recording.waits_for_results(caller)
            if self.spell.covers(pressed)
        ]
        return Waits(keys, jackpot_changes.waits(changes, self._players, self.spell))

    def _next_key(self, actor: Caller) -> bytes:
        return groan_player.next_key(self._site, self._players[actor])


@contextmanager
def groan_load(held: int, acting: int) -> Iterator[GroanLoad]:
    with Site.temporary() as site:
        accounts = site.make_accounts(held)
        site.write(groan_player.begin_games, accounts)
        site.write(groan_player.stagger_games, accounts[_spread(acting, held)])
        with site.serve() as server, Callers(server.port) as callers:
            yield GroanLoad(server, site, callers, accounts, acting)


def _spread(acting: int, held: int) -> slice:
    """Among the idle, so that actors are not all first in a round of banners."""
    step = held // acting
    return slice(None, step * acting, step)
