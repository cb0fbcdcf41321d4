"""A process for each caller: how soon it starts, hears of the Jackpot, and what it costs idle."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from scripts.bench import groan_player, host, jackpot_changes, labels
from scripts.bench.callers import Caller, Callers
from scripts.bench.effort import Effort
from scripts.bench.pace import keep_pace
from scripts.bench.process import Process
from scripts.bench.report import Row, milliseconds
from scripts.bench.site import Account, Site

YARDSTICK = "import asyncio, aiosqlite, argparse"
MOST_TIMES_THE_IMPORTS = 1.3
LAUNCHES = 31
QUIET_SECONDS = 0.05  # For anything that follows the menu's last line.
DOORS = 32
SECONDS_BETWEEN_KEYS = 0.5  # Brisk, because only about one move in twenty changes the Jackpot.
LEAST_IDLE_SECONDS = 20


def run(effort: Effort) -> Iterator[Row]:
    host.compile_door()
    yield from start_up()
    with Site.temporary() as site, Callers() as callers, ExitStack() as running:
        accounts = site.make_bbs_users(DOORS)
        site.write(groan_player.stagger_games, accounts)
        nodes = [
            running.enter_context(host.launch(site.data_dir, callers, user)) for user in accounts
        ]
        doors = [node.process for node in nodes]
        players = {node.caller: user for node, user in zip(nodes, accounts, strict=True)}
        callers.wait_to_see(labels.GROAN, players)
        yield from _jackpot(site, callers, doors, players, effort.seconds)
        yield from _idle(callers, doors, max(LEAST_IDLE_SECONDS, effort.seconds))


def start_up() -> Iterator[Row]:
    """In turns, so that whatever else the machine is doing slows both alike."""
    with Site.temporary() as site, Callers() as callers:
        (account,) = site.make_bbs_users(1)
        pairs = [
            (
                _yardstick(),
                launch_seconds(site.data_dir, callers, account),
                host.logon_seconds(site.data_dir, account),
            )
            for _ in range(LAUNCHES)
        ]
    yardsticks, launches, logons = zip(*pairs, strict=True)
    yield milliseconds(f'python -c "{YARDSTICK}"', yardsticks, 50)
    yield milliseconds("launch to the whole first screen", launches, 50)
    ratio = median(launches) / median(yardsticks)
    yield Row("launch against those imports", ratio, "x", MOST_TIMES_THE_IMPORTS)
    yield Row(
        "logon with nothing to say, against a launch", median(logons) / median(launches), "x", 1
    )


def _yardstick() -> float:
    began = time.time()
    subprocess.run([sys.executable, "-c", YARDSTICK], check=True)
    return time.time() - began


def launch_seconds(
    data_dir: Path, callers: Callers, account: Account, program: Path = host.SCRIPT
) -> float:
    with host.launch(data_dir, callers, account, program=program) as (_, caller):
        callers.wait_to_see(labels.MENU, [caller])
        callers.listen(QUIET_SECONDS)
        return caller.arrivals[-1] - caller.dialled_at


def _jackpot(
    site: Site,
    callers: Callers,
    doors: list[Process],
    players: dict[Caller, Account],
    seconds: float,
) -> Iterator[Row]:
    earlier_changes = len(jackpot_changes.so_far(site.data_dir)) - 1
    spell = keep_pace(
        doors,
        callers,
        list(players),
        lambda actor: groan_player.next_key(site, players[actor]),
        seconds,
        SECONDS_BETWEEN_KEYS,
    )
    changes = jackpot_changes.so_far(site.data_dir)[earlier_changes:]
    waits = jackpot_changes.waits(changes, players, spell)
    what = f"Jackpot change to the last of {DOORS} doors ({len(waits):,})"
    yield milliseconds(what, waits, 50)
    yield milliseconds(what, waits, 99, 100)
    yield from spell.strain()


def _idle(callers: Callers, doors: list[Process], seconds: float) -> Iterator[Row]:
    """The same doors, left in their games, with whatever memory playing took."""
    before = [door.cpu_seconds() for door in doors]
    callers.listen(seconds)
    busiest = max(door.cpu_seconds() - used for door, used in zip(doors, before, strict=True))
    yield Row("an idle door's share of a core, busiest", 100 * busiest / seconds, "%", 0.2)
    largest = max(door.rss_bytes() for door in doors)
    yield Row("an idle door's memory, largest", largest / 1e6, "MB", 35)
