"""1,000 callers, each acting every two seconds; and a bare write to as many."""

from collections.abc import Iterator

from scripts.bench.echo_load import echo_load
from scripts.bench.effort import Effort
from scripts.bench.groan_load import groan_load
from scripts.bench.report import Row, milliseconds, percentile

CALLERS = 1000
MOST_TIMES_A_BARE_WRITE = 5


def run(effort: Effort) -> Iterator[Row]:
    writes: list[float] = []
    with echo_load(CALLERS) as bare, groan_load(CALLERS, CALLERS) as game:
        for seconds in effort.turns():
            writes += bare.tell_everybody(seconds)
            game.play(seconds)
        memory, waits = game.kilobytes_a_caller(), game.waits()
    yield from waits.rows(key_target=50, jackpot_target=150)
    for percent in (50, 99):
        yield milliseconds(f"a bare telnetlib3 write to as many ({len(writes)})", writes, percent)
    ratio = percentile(waits.jackpot, 99) / percentile(writes, 99)
    yield Row("Jackpot change against that write, p99", ratio, "x", MOST_TIMES_A_BARE_WRITE)
    yield Row("memory a caller, over that of an empty server", memory, "KB", 100)
    yield from game.spell.strain()
