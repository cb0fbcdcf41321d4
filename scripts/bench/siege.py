"""One caller's game while a crowd idles, trickles, floods the login or asks for redraws."""

import multiprocessing
import socket
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, cycle

from scripts.bench import groan_player, recording
from scripts.bench.callers import Callers
from scripts.bench.effort import Effort
from scripts.bench.pace import keep_pace
from scripts.bench.report import Row, milliseconds
from scripts.bench.site import Site

CROWD = 1000
REDRAWERS = 10
LOGINS_A_SECOND = 200  # Several times what one thread can hash.
SECONDS_BETWEEN_KEYS = 0.1
GATHERING_SECONDS = 3
SPARE_SECONDS = 10
TARGET_MILLISECONDS = 100

Crowd = Callable[[int], Iterator[float]]
"""Given the port, does one thing at a time, and yields the seconds until the next."""


def _connect(port: int, number: int) -> socket.socket:
    """From so many loopback addresses that no limit for one address comes to the rescue."""
    source = f"127.1.{number // 250 % 250}.{1 + number % 250}"
    return socket.create_connection(("127.0.0.1", port), source_address=(source, 0))


def _idle(port: int) -> Iterator[float]:
    lines = [_connect(port, number) for number in range(CROWD)]
    while lines:
        yield 1


def _trickle(port: int) -> Iterator[float]:
    """A key a second from each, and every one redraws the prompt."""
    lines = [_connect(port, number) for number in range(CROWD)]
    for key in cycle((b"x", b"\b")):
        for line in lines:
            with suppress(ConnectionError):  # In a long run, its time to log in is up.
                line.send(key)
            yield 1 / CROWD


def _flood(port: int) -> Iterator[float]:
    """Each signs up, which costs a full-strength hash, and stays until it is the oldest."""
    lines: deque[socket.socket] = deque()
    for number in count():
        lines.append(_connect(port, number))
        lines[-1].send(b"Bot %d\rsesame\rsesame\r" % number)
        if len(lines) > CROWD:
            lines.popleft().close()
        yield 1 / LOGINS_A_SECOND


def _redraw(port: int) -> Iterator[float]:
    """As many as one address may have, each asking for whole screens within the input limit."""
    lines = [_connect(port, number) for number in range(REDRAWERS)]
    for number in cycle(range(REDRAWERS)):
        try:
            lines[number].send(b"\x0c" * 30)
            with suppress(BlockingIOError):
                lines[number].recv(2**20, socket.MSG_DONTWAIT)
        except ConnectionError:
            lines[number] = _connect(port, number)
        yield 0.01 / REDRAWERS


SIEGES: dict[str, Crowd] = {
    f"{CROWD:,} idle": _idle,
    f"{CROWD:,} trickling": _trickle,
    f"{LOGINS_A_SECOND} logins a second": _flood,
    f"{REDRAWERS} redrawing": _redraw,
}


def run(effort: Effort) -> Iterator[Row]:
    for name, crowd in SIEGES.items():
        yield from _measure(name, crowd, effort.seconds)


def _besiege(crowd: Crowd, port: int, seconds: float) -> None:
    due = began = time.time()
    for gap in crowd(port):
        if time.time() > began + seconds:
            return
        due += gap
        time.sleep(max(0, due - time.time()))


def _measure(name: str, crowd: Crowd, seconds: float) -> Iterator[Row]:
    with Site.temporary() as site:
        (account,) = site.make_accounts(1)
        site.write(groan_player.begin_games, [account])
        with site.serve() as server, Callers(server.port) as callers:
            (player,) = groan_player.log_in(callers, [account])
            # A process of its own, so that the crowd's work is not in the player's timings.
            besieger = multiprocessing.Process(
                target=_besiege, args=(crowd, server.port, seconds + SPARE_SECONDS), daemon=True
            )
            besieger.start()
            callers.listen(GATHERING_SECONDS)
            spell = keep_pace(
                [server],
                callers,
                [player],
                lambda _: groan_player.next_key(site, account),
                seconds,
                SECONDS_BETWEEN_KEYS,
            )
            if besieger.exitcode:
                raise SystemExit(f"The crowd failed: {name}.")
            besieger.terminate()
            besieger.join()
    waits = [wait for pressed, wait in recording.waits_for_results(player) if spell.covers(pressed)]
    what = f"{name}: key to committed result ({len(waits)})"
    yield milliseconds(what, waits, 50)
    yield milliseconds(what, waits, 99, TARGET_MILLISECONDS)
    yield Row(f"{name}: the game's share of a core", 100 * spell.server_cpu_seconds / seconds, "%")
