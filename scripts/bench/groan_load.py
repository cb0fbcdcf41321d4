"""A server full of Groan players, some of them acting, and everything measured about it."""

from collections.abc import Iterator
from typing import NamedTuple

from scripts.bench import groan_player, jackpot_changes, recording
from scripts.bench.callers import Callers
from scripts.bench.pace import Spell, keep_pace
from scripts.bench.report import Row, milliseconds
from scripts.bench.site import Site


class Figures(NamedTuple):
    spell: Spell
    key_waits: list[float]
    jackpot_waits: list[float]
    kilobytes_a_caller: float

    def waits(self, key_target: float, jackpot_target: float) -> Iterator[Row]:
        keys = f"key to committed result ({len(self.key_waits):,})"
        changes = f"Jackpot change to the last screen ({len(self.jackpot_waits):,})"
        yield milliseconds(keys, self.key_waits, 50)
        yield milliseconds(keys, self.key_waits, 99, key_target)
        yield milliseconds(changes, self.jackpot_waits, 50)
        yield milliseconds(changes, self.jackpot_waits, 99, jackpot_target)


def measure(*, held: int, acting: int, seconds: float) -> Figures:
    with Site.temporary() as site:
        accounts = site.make_accounts(held)
        # Spread among the idle, so that actors are not all first in a round of banners.
        is_acting = slice(None, None, held // acting)
        site.write(groan_player.begin_games, accounts)
        site.write(groan_player.stagger_games, accounts[is_acting])
        with site.serve() as server, Callers(server.port) as callers:
            empty_rss = server.rss_bytes()
            players = groan_player.log_in(callers, accounts)
            earlier_changes = len(jackpot_changes.so_far(site)) - 1
            spell = keep_pace(
                [server],
                callers,
                list(players)[is_acting],
                lambda actor: groan_player.next_key(site, players[actor]),
                seconds,
            )
            grown = server.rss_bytes() - empty_rss
        changes = jackpot_changes.so_far(site)[earlier_changes:]
    key_waits = [
        wait
        for caller in players
        for pressed, wait in recording.waits_for_results(caller)
        if spell.covers(pressed)
    ]
    jackpot_waits = jackpot_changes.waits(changes, players, spell)
    return Figures(spell, key_waits, jackpot_waits, grown / held / 1000)
