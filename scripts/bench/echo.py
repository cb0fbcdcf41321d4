"""All the server's CPU for a move, Jackpot updates included, against that for an echoed key."""

from collections.abc import Iterator

from scripts.bench import echo_server, groan_load
from scripts.bench.callers import Callers
from scripts.bench.effort import Effort
from scripts.bench.pace import Spell, keep_pace
from scripts.bench.report import Row
from scripts.bench.server import running

CALLERS = 1000
KEY = b"#"


def run(effort: Effort) -> Iterator[Row]:
    echoed = _echo(effort.seconds).cpu_microseconds_a_key
    yield Row("CPU for an echoed key, bare telnetlib3", echoed, "µs")
    game = groan_load.measure(held=CALLERS, acting=CALLERS, seconds=effort.seconds)
    rolled = game.spell.cpu_microseconds_a_key
    yield Row("CPU for a committed, drawn roll", rolled, "µs")
    yield Row("roll against echo", rolled / echoed, "x", 6)


def _echo(seconds: float) -> Spell:
    with running(echo_server.__name__) as server, Callers(server.port) as callers:
        actors = callers.dial_many([KEY] * CALLERS, echo_server.GREETING, KEY.decode())
        spell = keep_pace([server], callers, actors, lambda actor: KEY, seconds)
    if any(b"".join(actor.chunks).count(KEY) != len(actor.presses) for actor in actors):
        raise SystemExit("The echo server did not echo every key once.")
    return spell
