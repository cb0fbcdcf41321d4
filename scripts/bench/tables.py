"""50 Zilch tables of six: from a key to its move being on every screen at the table."""

from collections.abc import Iterator
from contextlib import ExitStack

from scripts.bench import labels, zilch_table
from scripts.bench.callers import Callers
from scripts.bench.effort import Effort
from scripts.bench.pace import keep_pace
from scripts.bench.report import Row, milliseconds
from scripts.bench.site import Site
from scripts.bench.zilch_table import BenchTable

TABLES, SEATS = 50, 6
SECONDS_BETWEEN_MOVES = 1


def run(effort: Effort) -> Iterator[Row]:
    yield from _measure("one process", 1, effort.seconds)
    yield from _measure("three processes", 3, effort.seconds)


def _measure(arrangement: str, processes: int, seconds: float) -> Iterator[Row]:
    with Site.temporary() as site, ExitStack() as running:
        servers = [running.enter_context(site.serve()) for _ in range(processes)]
        callers = running.enter_context(Callers(*(server.port for server in servers)))
        tables = _fill_tables(site, callers)
        spell = keep_pace(
            servers, callers, tables, BenchTable.next_key, seconds, SECONDS_BETWEEN_MOVES
        )
        waits = [wait for table in tables for at, wait in table.waits() if spell.covers(at)]
    what = f"key to the table's last screen, {arrangement} ({len(waits):,})"
    yield milliseconds(what, waits, 50)
    yield milliseconds(what, waits, 99, 100)
    yield from spell.strain()


def _fill_tables(site: Site, callers: Callers) -> list[BenchTable]:
    """Calls go to the servers in turn, so neighbours at a table are in different processes."""
    accounts = site.make_accounts(TABLES * SEATS)
    keys = [account.login_keys for account in accounts]
    everybody = callers.dial_many(keys, labels.LOGIN, labels.MENU)
    seated = [(account.id, caller) for account, caller in zip(accounts, everybody, strict=True)]
    parties = [dict(seated[first : first + SEATS]) for first in range(0, len(seated), SEATS)]
    return zilch_table.seat(site, callers, parties)
