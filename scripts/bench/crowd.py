"""5,000 callers with one in five acting: beside release 1.0, and beside a tenth as many."""

from collections.abc import Iterator
from contextlib import ExitStack

from scripts.bench import groan_load
from scripts.bench.contender import contenders
from scripts.bench.effort import Effort
from scripts.bench.report import Row, percentile
from scripts.bench.site import Account, handle_for

HELD, ACTING = 5000, 1000
MOST_TIMES_THE_RELEASE, MOST_TIMES_A_TENTH = 1, 1.25


def run(effort: Effort) -> Iterator[Row]:
    bbs_user, *accounts = (Account(number, handle_for(number)) for number in range(1, HELD + 2))
    with ExitStack() as running:
        old, new = (
            running.enter_context(groan_load.on_contender(one, accounts, ACTING))
            for one in running.enter_context(contenders(accounts, bbs_user))
        )
        tenth = running.enter_context(groan_load.on_this_tree(held=HELD // 10, acting=ACTING // 10))
        for seconds in effort.turns():
            for load in (old, new, tenth):
                load.play(seconds)
        old_memory, memory, tenth_memory = (one.kilobytes_a_caller() for one in (old, new, tenth))
        old_waits, waits = old.waits(), new.waits()
    yield from waits.rows(key_target=100, jackpot_target=300)
    yield from new.spell.strain()
    old_cpu, cpu, tenth_cpu = (one.spell.cpu_microseconds_a_key for one in (old, new, tenth))
    for what, then, now, unit in (
        ("CPU an action", old_cpu, cpu, "µs"),
        ("key to result, p99", _p99(old_waits.keys), _p99(waits.keys), "ms"),
        ("Jackpot change, p99", _p99(old_waits.jackpot), _p99(waits.jackpot), "ms"),
        ("memory a caller", old_memory, memory, "KB"),
    ):
        yield Row(f"{what}, release 1.0", then, unit)
        yield Row(f"{what}, now", now, unit)
        yield Row(f"{what}, now against 1.0", now / then, "x", MOST_TIMES_THE_RELEASE)
    yield Row("CPU an action, 5,000 against 500", cpu / tenth_cpu, "x", MOST_TIMES_A_TENTH)
    yield Row("memory a caller, 5,000 against 500", memory / tenth_memory, "x", MOST_TIMES_A_TENTH)


def _p99(seconds: list[float]) -> float:
    return 1000 * percentile(seconds, 99)
