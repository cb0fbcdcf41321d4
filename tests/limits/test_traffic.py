"""Callers who send too much, and callers who read nothing."""

import asyncio
import socket

from door.lines.web.site import STATIC
from door.term.line import INPUT_BURST_BYTES
from tests.limits.exchange import SMALL_BUFFER, WAYS
from tests.support.site import eventually

REDRAWS = 600  # Over two megabytes, were they all kept.
MOST_BYTES_KEPT = 300_000  # The client's buffers and the kernel's included.


async def test_a_flood_of_input_ends_the_call_with_a_reason(exchange):
    await exchange.open()
    # NULs are not keys, so they meet the limit on bytes and not the one on keys typed ahead.
    for flood in (b"\0" * 2 * INPUT_BURST_BYTES, b"\0" * 1_000_000, b"x" * 8000):
        for way in WAYS:
            caller = await exchange.answered(way)
            caller.send(flood)
            await caller.is_let_go("far more input than anybody types")


async def test_the_reason_reaches_an_ssh_caller_who_floods_while_a_screen_is_on_its_way(exchange):
    await exchange.open()
    caller = await exchange.answered("ssh", window=SMALL_BUFFER // 4)
    await caller.sees("████")
    caller.send(b"\0" * 1_000_000)
    await caller.is_let_go("far more input than anybody types")


async def test_a_paste_within_the_limit_is_taken(exchange):
    await exchange.open()
    for way in WAYS:
        caller = await exchange.signing_up(way, handle=f"By {way}")
        await caller.does("\0" * (INPUT_BURST_BYTES - 1000) + "g", "Turns Left")


async def test_little_is_kept_for_a_caller_who_never_reads(exchange):
    await exchange.open()
    for games, way in enumerate(WAYS, 1):
        caller = await exchange.signing_up(way, handle=f"By {way}")
        await caller.sees("Who's on")
        caller.is_reading.clear()
        caller.press("\x0c" * REDRAWS + "g")
        await eventually(
            lambda games=games: (
                len(exchange.site.sql("SELECT 1 FROM matches WHERE phase = 'playing'")) == games
            )
        )
        caller.is_reading.set()
        await caller.sees("Turns Left")
        assert len(caller.raw) < MOST_BYTES_KEPT, way


async def test_a_fresh_key_does_not_wait_behind_each_caller_who_types_ahead(pilot):
    crowd = [await pilot(f"Bot {number}") for number in range(10)]
    typing = asyncio.gather(*(bot.press(*"~" * 20) for bot in crowd))
    await asyncio.sleep(0)
    await asyncio.sleep(0)  # Each has now taken its first, which was a fresh one.
    assert sum(len(bot.keys) for bot in crowd) == 190
    while waiting := sum(len(bot.keys) for bot in crowd):
        await asyncio.sleep(0)
        assert waiting - sum(len(bot.keys) for bot in crowd) <= 1
    await typing


async def test_a_large_file_reaches_a_slow_reader_whole(exchange):
    await exchange.open()
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_BUFFER)
    line.connect(("127.0.0.1", exchange.port("web")))
    line.send(b"GET /door.css HTTP/1.1\r\nHost: x\r\n\r\n")
    await exchange.answered("web")  # By now the reply has backed up.
    reader, writer = await asyncio.open_connection(sock=line)
    assert (await reader.read()).partition(b"\r\n\r\n")[2] == (STATIC / "door.css").read_bytes()
    writer.close()
    await exchange.answered("web")  # By now any failure to close it is in the log.
