"""Connections in all and from one address, and the time to log in."""

import asyncio

import pytest

from door.limits import subscriber_at
from tests.limits.exchange import FIRST_PROMPT, NEIGHBOUR, STRANGER, WAYS
from tests.support.ways_in import by_ssh

BUSY, CROWDED = "All lines are busy", "Too many connections from your address: the limit is 4"
PAGE_REQUEST = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"


async def is_refused_everywhere(exchange, source, reason):
    for way in WAYS:
        await (await exchange.dial(way, source)).is_let_go(reason)
    await (await exchange.raw("web", source, PAGE_REQUEST)).is_let_go(f"503[^\0]*{reason}")
    openssh = await by_ssh(exchange.server, "Sam", "-b", source)
    await openssh.until(lambda: reason.encode() in openssh.raw, repr(reason))


async def gets_through_in_the_end(exchange, way, source):
    while True:
        caller = await exchange.dial(way, source, "Late")
        if (await caller.sees(f"({FIRST_PROMPT})|{BUSY}|{CROWDED}"))[1]:
            return


async def test_connections_in_all_are_counted_across_listeners(exchange):
    await exchange.open(max_connections=len(WAYS))
    held = [await exchange.answered(way, f"127.0.1.{n}") for n, way in enumerate(WAYS, 1)]
    await is_refused_everywhere(exchange, STRANGER, BUSY)
    for way, caller in zip(WAYS, held, strict=True):
        caller.hang_up()
        await gets_through_in_the_end(exchange, way, STRANGER)


async def test_connections_from_one_address_are_counted_across_listeners(exchange):
    await exchange.open(max_connections_per_address=len(WAYS))
    held = [await exchange.answered(way) for way in WAYS]
    await is_refused_everywhere(exchange, STRANGER, CROWDED)
    await exchange.answered("telnet", NEIGHBOUR)
    for _ in range(len(WAYS) + 1):
        await exchange.answered("telnet", "127.0.0.1")
    for way, caller in zip(WAYS, held, strict=True):
        caller.hang_up()
        await gets_through_in_the_end(exchange, way, STRANGER)


async def test_an_address_that_calls_too_often_is_turned_away(exchange):
    await exchange.open(connections_per_minute=1)
    player = await exchange.answered("rlogin")
    await is_refused_everywhere(exchange, STRANGER, "calling too often")
    await exchange.answered("telnet", NEIGHBOUR)
    await player.does("gr", "Rolled")


async def test_a_refused_caller_who_is_slow_to_speak_is_not_reset(exchange):
    await exchange.open(max_connections=1)
    await exchange.answered("telnet")
    reader, writer = await asyncio.open_connection("127.0.0.1", exchange.port("web"))
    assert BUSY.encode() in await reader.read()
    for line in PAGE_REQUEST.splitlines(keepends=True):
        writer.write(line)
        await writer.drain()
    writer.close()


async def test_an_ipv6_household_is_one_address(exchange):
    await exchange.open(max_connections_per_address=4, web_proxies=["127.0.0.1"])
    for host in range(1, 5):
        await exchange.answered("web", "127.0.0.1", forwarded_for=f"2001:db8:0:1:{host}::1")
    same = await exchange.dial("web", "127.0.0.1", forwarded_for="2001:db8:0:1::99")
    await same.is_let_go(CROWDED)
    await exchange.answered("web", "127.0.0.1", forwarded_for="2001:db8:0:2::1")


@pytest.mark.parametrize(
    ("address", "subscriber"),
    [("", ""), ("::ffff:192.0.2.7", "192.0.2.7"), ("fe80::1%eth0", "fe80::/64")],
)
def test_unusual_addresses(address, subscriber):
    assert subscriber_at(address) == subscriber


async def test_time_to_log_in(exchange):
    await exchange.open(login_seconds=2, max_connections_per_address=20)
    player = await exchange.answered("rlogin")
    at_a_prompt = [await exchange.dial(way) for way in ("telnet", "web", "ssh")]
    part_way = {"rlogin": b"\0sec", "ssh": b"SSH-2.0-slow\r\n"}
    greeting = [await exchange.raw(way, first=first) for way, first in part_way.items()]
    silent = [await exchange.raw(way) for way in WAYS if way != "web"]
    for first in (b"GET / HT", b""):  # A browser could take any words for its next page.
        await (browser := await exchange.raw("web", first=first)).is_let_go()
        assert not browser.raw
    for caller in at_a_prompt + greeting + silent:
        await caller.is_let_go()
        assert b"too long" in caller.raw
    await player.does("gr", "Rolled")
