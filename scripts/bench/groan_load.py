"""A server full of Groan players, some of them acting, and everything measured about it."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scripts.bench import groan_player, recording
from scripts.bench.callers import Caller, Callers
from scripts.bench.pace import Spell, keep_pace
from scripts.bench.report import Row, milliseconds
from scripts.bench.site import Site

# A win empties the pot and seeds it in one commit, so no screen shows the empty pot.
_CHANGES = "SELECT made_at, pot FROM ledger WHERE kind != 'won' ORDER BY id"


class Change(NamedTuple):
    made_at: float
    pot: int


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

    def strain(self) -> Iterator[Row]:
        """Enough to tell whether the load generator has measured itself."""
        spell = self.spell
        seconds = spell.ended - spell.began
        yield Row("server's share of a core", 100 * spell.server_cpu_seconds / seconds, "%")
        yield Row("load generator's share of a core", 100 * spell.own_cpu_seconds / seconds, "%")
        yield milliseconds("load generator behind its timetable", spell.lateness, 99)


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
            earlier_changes = len(site.rows(_CHANGES)) - 1
            spell = keep_pace(
                server,
                callers,
                list(players)[is_acting],
                lambda actor: groan_player.next_key(site, players[actor]),
                seconds,
            )
            grown = server.rss_bytes() - empty_rss
        changes = [Change(*row) for row in site.rows(_CHANGES)[earlier_changes:]]
    key_waits = [
        wait
        for caller in players
        for pressed, wait in recording.waits_for_results(caller)
        if spell.covers(pressed)
    ]
    jackpot_waits = [
        shown_at - change.made_at
        for change, shown_at in zip(changes, _shown_to_all(changes, players), strict=True)
        if spell.covers(change.made_at)
    ]
    return Figures(spell, key_waits, jackpot_waits, grown / held / 1000)


def _shown_to_all(changes: list[Change], callers: Iterable[Caller]) -> list[float]:
    latest = [0.0] * len(changes)
    for caller in callers:
        latest = list(map(max, latest, _shown_to(changes, caller)))
    return latest


def _shown_to(changes: list[Change], caller: Caller) -> list[float]:
    """When this screen first showed each change, or a later one.

    The same pot comes round again after a win. A sighting counts for the earliest change that it
    could be, which can only lengthen a wait.
    """
    shown: list[float] = []
    for sighting in recording.banners(caller):
        for index in range(len(shown), len(changes)):
            made_at, pot = changes[index]
            if made_at > sighting.at:
                break
            if pot == sighting.pot:
                shown += [sighting.at] * (index + 1 - len(shown))
                break
    return shown + [math.inf] * (len(changes) - len(shown))
