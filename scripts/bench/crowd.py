"""7,500 callers with 1,000 of them acting, beside a tenth as many."""

from collections.abc import Iterator

from scripts.bench.effort import Effort
from scripts.bench.groan_load import groan_load
from scripts.bench.report import Row

HELD, ACTING = 7500, 1000
MOST_TIMES_A_TENTH = 1.25


def run(effort: Effort) -> Iterator[Row]:
    with groan_load(HELD, ACTING) as crowd, groan_load(HELD // 10, ACTING // 10) as tenth:
        for seconds in effort.turns():
            crowd.play(seconds)
            tenth.play(seconds)
        memory, waits = crowd.kilobytes_a_caller() / tenth.kilobytes_a_caller(), crowd.waits()
    yield from waits.rows(key_target=100, jackpot_target=300)
    yield from crowd.spell.strain()
    cpu = crowd.spell.cpu_microseconds_a_key / tenth.spell.cpu_microseconds_a_key
    yield Row("CPU an action, against a tenth as many", cpu, "x", MOST_TIMES_A_TENTH)
    yield Row("memory a caller, against a tenth as many", memory, "x", MOST_TIMES_A_TENTH)
