"""All the server's CPU for a move, Jackpot updates included, against bare servers' for a key."""

import tempfile
from collections.abc import Iterator

from scripts.bench.echo_load import echo_load
from scripts.bench.effort import Effort
from scripts.bench.groan_load import groan_load
from scripts.bench.report import Row

CALLERS = 1000
MOST_TIMES_AN_ECHO, MOST_TIMES_A_COMMIT = 4, 2


def run(effort: Effort) -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory(prefix="dicedoor-bench-") as directory,
        echo_load(CALLERS) as bare,
        echo_load(CALLERS, f"{directory}/keys.db") as storing,
        groan_load(CALLERS, CALLERS) as game,
    ):
        loads = (bare, storing, game)
        for seconds in effort.turns():
            for load in loads:
                load.play(seconds)
    echoed, stored, rolled = (load.spell.cpu_microseconds_a_key for load in loads)
    yield Row("CPU for an echoed key, bare telnetlib3", echoed, "µs")
    yield Row("CPU for one that is first committed by aiosqlite", stored, "µs")
    yield Row("CPU for a committed, drawn roll", rolled, "µs")
    yield Row("roll against echo", rolled / echoed, "x", MOST_TIMES_AN_ECHO)
    yield Row("roll against commit and echo", rolled / stored, "x", MOST_TIMES_A_COMMIT)
