"""All the server's CPU for a move, Jackpot updates included, against that for an echoed key."""

from collections.abc import Iterator

from scripts.bench import groan_load
from scripts.bench.echo_load import echo_load
from scripts.bench.effort import Effort
from scripts.bench.report import Row

CALLERS = 1000
MOST_TIMES_AN_ECHO = 3


def run(effort: Effort) -> Iterator[Row]:
    with echo_load(CALLERS) as bare, groan_load.on_this_tree(held=CALLERS, acting=CALLERS) as game:
        for seconds in effort.turns():
            bare.play(seconds)
            game.play(seconds)
    echoed, rolled = bare.spell.cpu_microseconds_a_key, game.spell.cpu_microseconds_a_key
    yield Row("CPU for an echoed key, bare telnetlib3", echoed, "µs")
    yield Row("CPU for a committed, drawn roll", rolled, "µs")
    yield Row("roll against echo", rolled / echoed, "x", MOST_TIMES_AN_ECHO)
