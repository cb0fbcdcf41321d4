"""A game goes on whatever the crowd does. scripts/bench/siege.py measures how quickly."""

import socket
from contextlib import ExitStack, suppress
from itertools import cycle

from tests.limits.exchange import WAYS
from tests.support.caller import PASSWORD

CROWD = 1000
FLOOD = 100
OPENINGS = {"telnet": b"Anybody", "web": b"GET / HTTP", "ssh": b"SSH-2.0-x", "rlogin": b"\0secret"}


def connect(exchange, way, number):
    """Five to an address, which is within the limit."""
    source = f"127.0.1.{1 + number // 5}"
    return socket.create_connection(("127.0.0.1", exchange.port(way)), source_address=(source, 0))


async def start_playing(exchange):
    await exchange.open()
    ann = await exchange.server.player("Ann")
    await ann.does("g", "Turns Left")
    return ann


async def roll(site, player, times):
    site.load_dice("123")
    await player.does("r", rf"Current Points +{6 * times}\b")


async def test_a_thousand_idle_and_then_trickling_connections(site, exchange):
    ann = await start_playing(exchange)
    with ExitStack() as lines:
        crowd = {
            lines.enter_context(connect(exchange, way, number)): OPENINGS[way]
            for number, way in zip(range(CROWD), cycle(WAYS))
        }
        for way in WAYS:  # Each listener answers in order, so now the whole crowd is in.
            await exchange.answered(way)
        await roll(site, ann, 1)
        for position in range(5):
            for line, opening in crowd.items():
                with suppress(ConnectionError):  # On a slow machine, its time may be up.
                    line.send(opening[position : position + 1])
            await roll(site, ann, 2 + position)
    await roll(site, ann, 7)


async def test_a_login_flood(site, exchange):
    ann = await start_playing(exchange)
    with ExitStack() as lines:
        for number in range(FLOOD):
            line = lines.enter_context(connect(exchange, "telnet", number))
            keys = f"Bot {number}\r{PASSWORD}\r{PASSWORD}\r" if number % 2 else "Ann\ra\rb\rc\r"
            line.send(keys.encode())
        for times in range(1, 11):
            await roll(site, ann, times)
        await (await exchange.signing_up("telnet")).sees("Who's on")
    await roll(site, ann, 11)
    assert "Wrong password for 'Ann'" in site.log
    await site.passes_check()
