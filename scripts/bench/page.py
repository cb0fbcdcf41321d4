"""What the page weighs, what a roll sends it, and its wait for a key beside a telnet caller's."""

import json
import math
import re
import socket
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing
from gzip import decompress
from http.client import HTTPConnection

from door.players import players, sessions
from door.store.transaction import Transaction
from scripts.bench import groan_player, recording
from scripts.bench.callers import DIALLED_AT_ONCE, SILENT, Caller, Callers
from scripts.bench.effort import Effort
from scripts.bench.pace import keep_pace
from scripts.bench.report import Row, milliseconds, percentile
from scripts.bench.site import Account, Site

CALLERS = 1000
ROLLS = 40
A_CHANGE = b'"html":'
HANDSHAKE = (
    "GET /ws?tab=1 HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    "Cookie: dicedoor={}\r\n\r\n"
)


class Page(Caller):
    """On the same loop as the telnet callers, so that both are timed alike."""

    def __init__(self, port: int, cookie: str) -> None:
        super().__init__(line := socket.create_connection(("127.0.0.1", port)), SILENT)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line.sendall(HANDSHAKE.format(cookie).encode())
        line.setblocking(False)

    def press(self, keys: bytes) -> None:
        message = json.dumps({"key": keys.decode().upper()}).encode()
        super().press(bytes([0x81, 0x80 | len(message)]) + bytes(4) + message)  # A mask of zeros.

    def changes(self) -> list[tuple[float, int]]:
        """When each came, and its size."""
        both = zip(self.arrivals, self.chunks, strict=True)
        return [(at, len(chunk)) for at, chunk in both if A_CHANGE in chunk]

    def waits(self) -> Iterator[tuple[float, float]]:
        results, unclaimed = [at for at, _ in self.changes()], 0
        for pressed in self.presses:
            index = bisect_left(results, pressed, lo=unclaimed)
            yield pressed, results[index] - pressed if index < len(results) else math.inf
            unclaimed = index + 1

    def answer(self, callers: Callers, key: bytes) -> bytes:
        before = len(self.chunks)
        self.press(key)
        callers.wait_for_quiet(0.1)
        return b"".join(self.chunks[before:])


def run(effort: Effort) -> Iterator[Row]:
    with Site.temporary() as site:
        accounts = site.make_accounts(CALLERS + 1)
        cookies = site.write(_sign_in, accounts)
        site.write(groan_player.stagger_games, accounts[1:])
        with site.serve("--web-port", "0") as server, Callers(server.port) as callers:
            port = server.read_web_port()
            yield Row(
                "the first page, with all that it loads, compressed",
                _weight(port) / 1000,
                "KB",
                100,
            )
            yield from _rolls(callers, callers.add(Page(port, cookies[accounts[0]])))
            actors = groan_player.log_in(callers, accounts[1::2])
            for start in range(2, len(accounts), 2 * DIALLED_AT_ONCE):
                batch = accounts[start : start + 2 * DIALLED_AT_ONCE : 2]
                pages = {callers.add(Page(port, cookies[one])): one for one in batch}
                callers.wait_for(lambda pages=pages: all(one.changes() for one in pages), "pages")
                actors |= pages
            in_turn = sorted(actors, key=actors.__getitem__)
            spell = keep_pace(
                [server],
                callers,
                in_turn,
                lambda one: groan_player.next_key(site, actors[one]),
                effort.seconds,
            )
    waits: dict[str, list[float]] = {"telnet": [], "a browser": []}
    for one in actors:
        is_page = isinstance(one, Page)
        found = one.waits() if is_page else recording.waits_for_results(one)
        waits["a browser" if is_page else "telnet"] += [
            wait for at, wait in found if spell.covers(at)
        ]
    for way, seconds in waits.items():
        yield milliseconds(f"key to committed result, {way} ({len(seconds):,})", seconds, 99)
    ratio = percentile(waits["a browser"], 99) / percentile(waits["telnet"], 99)
    yield Row("a browser against telnet, p99", ratio, "x", 1.5)
    yield from spell.strain()


def _sign_in(tx: Transaction, accounts: list[Account]) -> dict[Account, str]:
    return {one: sessions.begin(tx, players.get(tx, one.id), "") for one in accounts}


def _weight(port: int) -> int:
    def fetch(path: str) -> tuple[int, bytes]:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", f"/{path}", headers={"Accept-Encoding": "gzip"})
            reply = connection.getresponse()
            body = reply.read()
        return len(body), decompress(body) if reply.getheader("Content-Encoding") else body

    size, page = fetch("")
    loaded = set(re.findall(r'(?:href|src)="([\w/-]+\.\w+)"', page.decode()))
    return size + sum(fetch(path)[0] for path in loaded)


def _rolls(callers: Callers, page: Page) -> Iterator[Row]:
    """Those that change no screen. A Zilch roll is one of the caller's own, against the Master."""
    callers.wait_for(page.changes, "the menu")
    for game, opening, move in (("Groan", b"g", b"r"), ("Zilch", b"mzm", b" ar")):
        sizes = []
        for key in opening:
            page.press(bytes([key]))
        while len(sizes) < ROLLS:
            for key in move[:-1]:
                page.press(bytes([key]))
            callers.wait_for_quiet(0.03)
            shown = page.answer(callers, move[-1:])
            if b"olled" in shown and b'"scene"' not in shown:
                sizes.append(len(shown))
            elif game == "Groan":
                page.answer(callers, opening)
        yield Row(f"bytes for a {game} roll, median", percentile(sizes, 50), "B", 1500)
        yield Row(f"bytes for a {game} roll, largest", max(sizes), "B", 1500)
    callers.hang_up(page)
