"""Whether calls that have played Zilch leave any memory behind.

Every caller is new to the server, as names and scores are what fill its caches.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from door.matches import play, storage
from door.rules.game import RESIGN
from door.store.transaction import Transaction
from scripts.bench import labels, zilch_table
from scripts.bench.callers import Caller, Callers
from scripts.bench.effort import Effort
from scripts.bench.report import Row
from scripts.bench.site import Account, Site

TABLE_SIZES = (2, 2, 2, 3, 5)
AGAINST_THE_MASTER, AGAINST_COMPUTERS = 4, 2
ROUND = sum(TABLE_SIZES) + AGAINST_THE_MASTER + AGAINST_COMPUTERS
SHARE_OF_CONNECTS = 1 / 10
MOVES = 8
READINGS = 10
SETTLE_SECONDS = 1
FLAT_MEGABYTES = 1


def run(effort: Effort) -> Iterator[Row]:
    calls_a_reading = ROUND * max(1, int(effort.connects * SHARE_OF_CONNECTS / READINGS / ROUND))
    megabytes = []
    with Site.temporary() as site:
        accounts = site.make_accounts(calls_a_reading * READINGS)
        with site.serve() as server, Callers(server.port) as callers:
            yield Row("memory before any call", server.rss_bytes() / 1e6, "MB")
            for calls in range(ROUND, len(accounts) + 1, ROUND):
                _come_and_go(site, callers, accounts[calls - ROUND : calls])
                if calls % calls_a_reading == 0:
                    callers.listen(SETTLE_SECONDS)
                    megabytes.append(server.rss_bytes() / 1e6)
                    yield Row(f"memory after {calls:,} calls", megabytes[-1], "MB")
    second_half = megabytes[READINGS // 2 - 1 :]
    yield Row(
        "most growth in the second half", max(second_half) - second_half[0], "MB", FLAT_MEGABYTES
    )


def _come_and_go(site: Site, callers: Callers, accounts: list[Account]) -> None:
    everybody = callers.dial_many([one.login_keys for one in accounts], labels.LOGIN, labels.MENU)
    seated = [(account.id, caller) for account, caller in zip(accounts, everybody, strict=True)]
    parties = [dict(seated[at:end]) for at, end in pairwise(accumulate(TABLE_SIZES, initial=0))]
    tables = zilch_table.seat(site, callers, parties)
    soloists = everybody[sum(TABLE_SIZES) :]
    for number, caller in enumerate(soloists):
        caller.press(b"zm" if number < AGAINST_THE_MASTER else b"zc")
    callers.wait_to_see(labels.ZILCH, soloists)
    for party in parties:
        player_id, caller = next(iter(party.items()))
        caller.press(b"tGood luck from %d\r" % player_id)
    for caller in soloists:
        caller.press(b"ra")
    for _ in range(MOVES):
        for table in tables:
            table.press(table.next_key())
        callers.wait_for(lambda: all(table.has_moved for table in tables), "a move at each table")
    _leave(site, callers, everybody)


def _leave(site: Site, callers: Callers, everybody: list[Caller]) -> None:
    """A third are cut off in mid-game. The rest see it end, and open its review."""
    for number, caller in enumerate(everybody[::3]):
        callers.hang_up(caller, resets=number % 2 == 0)
    stayers = [caller for number, caller in enumerate(everybody) if number % 3]
    site.write(_end_every_game)
    callers.wait_to_see("Rematch", stayers)
    for keys, words in ((b"q", "Open a table"), (b"qm\rv", "Chance at the start")):
        for caller in stayers:
            caller.press(keys)
        callers.wait_to_see(words, stayers)
    for caller in stayers:
        callers.hang_up(caller)


def _end_every_game(tx: Transaction) -> None:
    for match in list(storage.readable(tx, "SELECT id FROM matches WHERE phase = 'playing'")):
        for place in match.people():
            if match.decision:
                match = play.apply(tx, match, place, RESIGN)
