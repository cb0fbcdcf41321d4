"""How many bytes a roll takes on a door whose dropfile says 9600 baud.

The players leave animation on, because it is for the door to see that the line is too slow.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import pairwise

from scripts.bench import groan_player, host, labels, zilch_table
from scripts.bench.callers import Caller, Callers
from scripts.bench.report import Row, percentile
from scripts.bench.site import Account, Site
from scripts.bench.zilch_table import BenchTable, Party

BAUD = 9600
TARGET_BYTES = {"Groan": 240, "Zilch": 300}  # About a quarter of a second.
ROLLS = 500
LONGEST_ANSWER_SECONDS = 1
BANNER_SECONDS = 0.003  # For a Jackpot update that follows a roll's result.


def run() -> Iterator[Row]:
    with Site.temporary() as site, Callers() as callers:
        soloist, *pair = site.make_bbs_users(3, is_animated=True)
        site.write(groan_player.begin_games, [soloist])
        with host.launch(site.data_dir, callers, soloist, BAUD) as (_, caller):
            callers.wait_to_see(labels.GROAN, [caller])
            quiet = _quiet_that_ends_an_answer(callers, caller)
            yield _row("Groan", _groan_rolls(callers, caller, quiet))
        sizes: list[int] = []
        while len(sizes) < ROLLS:
            with _at_the_menu(site, callers, pair) as party:
                sizes += _zilch_rolls(site, callers, party, quiet)
        yield _row("Zilch", sizes)


def _row(game: str, sizes: list[int]) -> Row:
    what = f"a {game} roll at {BAUD} baud ({len(sizes)}), median"
    return Row(what, percentile(sizes, 50), "B", TARGET_BYTES[game])


def _quiet_that_ends_an_answer(callers: Callers, caller: Caller) -> float:
    """A door may send a slow line its answer in pieces, and all of them count."""
    callers.listen(LONGEST_ANSWER_SECONDS)
    before = len(caller.arrivals)
    caller.press(groan_player.ROLL)
    callers.listen(LONGEST_ANSWER_SECONDS)
    pauses = [later - earlier for earlier, later in pairwise(caller.arrivals[before:])]
    return BANNER_SECONDS + 2 * max(pauses, default=0)


def _groan_rolls(callers: Callers, caller: Caller, quiet: float) -> list[int]:
    sizes = []
    while len(sizes) < ROLLS:
        key = groan_player.key_for_screen(caller)
        press = partial(groan_player.press_for_result, callers, caller, key)
        size = _bytes_in_answer(callers, caller, press, quiet)
        if key == groan_player.ROLL:
            sizes.append(size)
    return sizes


@contextmanager
def _at_the_menu(site: Site, callers: Callers, accounts: list[Account]) -> Iterator[Party]:
    with ExitStack() as running:
        party = {
            user.id: running.enter_context(host.launch(site.data_dir, callers, user, BAUD)).caller
            for user in accounts
        }
        callers.wait_to_see(labels.MENU, party.values())
        yield party


def _zilch_rolls(site: Site, callers: Callers, party: Party, quiet: float) -> Iterator[int]:
    """Through one game, as sent to whoever rolled."""
    (table,) = zilch_table.seat(site, callers, [party])
    while not table.is_over:
        key = table.next_key()
        press = partial(_press_for_all_to_see, callers, table, party, key)
        size = _bytes_in_answer(callers, table.actor, press, quiet)
        if key == zilch_table.ROLL:
            yield size


def _press_for_all_to_see(callers: Callers, table: BenchTable, party: Party, key: bytes) -> None:
    before = {caller: labels.zilch_moves(caller.screen) for caller in party.values()}
    table.press(key)
    callers.wait_for(
        lambda: all(labels.zilch_moves(caller.screen) != was for caller, was in before.items()),
        "a move of Zilch",
    )


def _bytes_in_answer(
    callers: Callers, caller: Caller, press: Callable[[], None], quiet: float
) -> int:
    before = len(caller.chunks)
    press()
    callers.wait_for_quiet(quiet)
    return sum(map(len, caller.chunks[before:]))
