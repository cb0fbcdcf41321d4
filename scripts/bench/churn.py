"""Whether calls that have come and gone leave any memory behind."""

from collections.abc import Iterator

from scripts.bench import groan_player, labels
from scripts.bench.callers import CP437, SILENT, UTF8, Callers
from scripts.bench.effort import Effort
from scripts.bench.report import Row
from scripts.bench.site import Account, Site

# Of each hundred calls. The rest hang up at the first screen.
ROUND, LOG_IN, LEAVE_AT_ONCE = 100, 10, 10
ACCOUNTS = 100
READINGS = 10
SETTLE_SECONDS = 1
FLAT_MEGABYTES = 1  # Over the full run, a leak of 23 bytes a call.


def run(effort: Effort) -> Iterator[Row]:
    rounds_a_reading = effort.connects // (ROUND * READINGS)
    megabytes = []
    with Site.temporary() as site:
        accounts = site.make_accounts(ACCOUNTS)
        site.write(groan_player.begin_games, accounts)
        with site.serve() as server, Callers(server.port) as callers:
            yield Row("memory before any call", server.rss_bytes() / 1e6, "MB")
            for reading in range(1, READINGS + 1):
                for _ in range(rounds_a_reading):
                    _come_and_go(callers, accounts[:LOG_IN])
                    accounts = accounts[LOG_IN:] + accounts[:LOG_IN]
                callers.listen(SETTLE_SECONDS)
                megabytes.append(server.rss_bytes() / 1e6)
                if reading in (1, READINGS // 2, READINGS):
                    calls = reading * rounds_a_reading * ROUND
                    yield Row(f"memory after {calls:,} calls", megabytes[-1], "MB")
    # The first tenth fills the caches, and grows the heap to hold a round of callers.
    growth = max(megabytes) - megabytes[0]
    yield Row("most growth after the first tenth", growth, "MB", FLAT_MEGABYTES)


def _come_and_go(callers: Callers, accounts: list[Account]) -> None:
    for number in range(LEAVE_AT_ONCE):
        callers.hang_up(callers.dial(SILENT), resets=number % 2 == 0)
    terminals = (CP437, UTF8, SILENT)
    lookers = [
        callers.dial(terminals[number % len(terminals)])
        for number in range(ROUND - LOG_IN - LEAVE_AT_ONCE)
    ]
    players = groan_player.log_in(callers, accounts)
    callers.wait_to_see(labels.LOGIN, lookers)
    for number, caller in enumerate([*lookers, *players]):
        callers.hang_up(caller, resets=number % 2 == 0)
