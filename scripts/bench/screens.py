"""How soon the first screen comes, and how many bytes a roll and a Jackpot update take."""

from collections.abc import Iterator
from itertools import pairwise

from door.scores import jackpot
from scripts.bench import groan_player, labels, recording, slow_line
from scripts.bench.callers import SILENT, UTF8, Caller, Callers, Replies
from scripts.bench.effort import Effort
from scripts.bench.report import Row, milliseconds, percentile
from scripts.bench.site import Account, Site

CALLS = 30
SECONDS_BETWEEN_CALLS = 0.03
ART_SECONDS = 1.5  # Well past the server's wait for a terminal that never answers.
ROLLS = 500
BANNER_SECONDS = 0.003  # For a Jackpot update that follows a roll's result.
ADJUSTMENTS, ADJUSTMENT = 30, 137


def run(effort: Effort) -> Iterator[Row]:
    with Site.temporary() as site:
        accounts = site.make_accounts(3)
        site.write(groan_player.begin_games, accounts)
        with site.serve() as server, Callers(server.port) as callers:
            yield from _first_screen(callers, "negotiating", UTF8)
            yield from _first_screen(callers, "silent", SILENT)
            players = groan_player.log_in(callers, accounts)
            cp437, utf8, watcher = players
            yield from _rolls(site, callers, players, {"CP437": cp437, "UTF-8": utf8})
            yield from _jackpot_updates(site, callers, watcher)
    yield from slow_line.run()


def _first_screen(callers: Callers, client: str, replies: Replies) -> Iterator[Row]:
    calls = []
    for _ in range(CALLS):
        calls.append(callers.dial(replies))
        callers.listen(SECONDS_BETWEEN_CALLS)
    callers.listen(ART_SECONDS)
    callers.wait_to_see(labels.LOGIN, calls)
    prompted = [_seen_at(labels.LOGIN, call) - call.dialled_at for call in calls]
    finished = [call.arrivals[-1] - call.dialled_at for call in calls]
    for call in calls:
        callers.hang_up(call)
    yield milliseconds(f"connect to first screen, {client} client", prompted, 50)
    yield milliseconds(f"connect to first screen, {client} client", prompted, 100, 50)
    yield milliseconds(f"connect to the finished screen, {client} client", finished, 50)


def _seen_at(words: str, caller: Caller) -> float:
    return next(at for at, screen, _ in recording.playback(caller) if words in screen.words)


def _rolls(
    site: Site, callers: Callers, players: dict[Caller, Account], by_charset: dict[str, Caller]
) -> Iterator[Row]:
    """The players take turns, so that the name in the news changes as it would on a board."""
    sizes: dict[str, list[int]] = {charset: [] for charset in by_charset}
    while min(map(len, sizes.values())) < ROLLS:
        for charset, caller in by_charset.items():
            key = groan_player.next_key(site, players[caller])
            size = _bytes_in_answer(callers, caller, key)
            if key == groan_player.ROLL:
                sizes[charset].append(size)
    for charset, rolls in sizes.items():
        yield Row(f"a roll in {charset} ({len(rolls)}), median", percentile(rolls, 50), "B", 480)


def _bytes_in_answer(callers: Callers, caller: Caller, key: bytes) -> int:
    before = len(caller.chunks)
    groan_player.press_for_result(callers, caller, key)
    callers.listen(BANNER_SECONDS)
    return sum(map(len, caller.chunks[before:]))


def _jackpot_updates(site: Site, callers: Callers, watcher: Caller) -> Iterator[Row]:
    """As seen by a caller who has sat through the rolls."""
    for _ in range(ADJUSTMENTS):  # The same news again and again leaves only the number to change.
        site.write(jackpot.adjust, ADJUSTMENT, "")
        callers.listen(0.02)
    showings = recording.changes(watcher, lambda at: (labels.pot(at), labels.all_but_the_pot(at)))
    number_only, with_news = [], []
    for (_, (old_pot, old_words), _), (_, (pot, words), size) in pairwise(showings):
        if old_pot and pot != old_pot:
            (number_only if words == old_words else with_news).append(size)
    yield Row("Jackpot update, number only, largest", percentile(number_only, 100), "B", 40)
    yield Row("Jackpot update, number and news, median", percentile(with_news, 50), "B")
    yield Row("Jackpot update, number and news, largest", percentile(with_news, 100), "B")
