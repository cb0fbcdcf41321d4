"""A server behind a proxy, and callers who vanish."""

import struct
from ipaddress import ip_address
from pathlib import Path

import pytest

from door.limits import is_listed
from door.lines.proxy import SIGNATURE
from tests.support.site import eventually, posix_only
from tests.support.ways_in import add_board

PROXY, STRANGER = "127.0.8.1", "127.0.9.1"
FIRST_PROMPT = "Handle:"


def version_1(address):
    version = ip_address(address).version
    return f"PROXY TCP{version} {address} {address} 40000 23\r\n".encode()


def version_2(address, command=0x21):
    packed = ip_address(address).packed
    body = packed * 2 + struct.pack(">HH", 40000, 23) + b"\x04\0\3pad"
    family = 0x11 if len(packed) == 4 else 0x21
    return SIGNATURE + struct.pack(">BBH", command, family, len(body)) + body


@pytest.fixture
async def server(site):
    site.configure(proxy_protocol_from=["127.0.8.0/24"], max_connections_per_address=1)
    return await site.serve("--rlogin-port", 0, "--web-port", 0)


@pytest.mark.parametrize("header", [version_1, version_2])
async def test_a_listed_proxy_says_who_is_calling(site, server, header):
    for name, address in (("Ann", "192.0.2.7"), ("Bob", "2001:db8::7")):
        await server.player(name, first=header(address), source=PROXY)
        assert f"'{name}' called by telnet {address}" in site.log
        await (await server.call(first=header(address), source=PROXY)).is_let_go("Too many")


async def test_the_header_may_come_in_pieces_or_with_what_follows(site, server):
    secret = await add_board(site, "FAR")
    opening = version_2("192.0.2.7") + f"\0{secret}\0[FAR]Rae\0ansi\0".encode()
    rae = await server.call(first=opening[:5], port=server.port_for("rlogin"), source=PROXY)
    request = version_1("192.0.2.8") + b"GET /scores.json HTTP/1.1\r\nHost: x\r\n\r\n"
    page = await server.call(first=request, port=server.port_for("web"), source=PROXY)
    await page.until(lambda: b"jackpot" in page.raw)
    rae.send(opening[5:])
    await rae.sees("Who's on")
    assert "by rlogin 192.0.2.7" in site.log


@pytest.mark.parametrize("header", [b"PROXY UNKNOWN\r\n", version_2("192.0.2.7", command=0x20)])
async def test_a_proxy_may_call_for_itself(site, server, header):
    await server.player("Ann", first=header, source=PROXY)
    assert f"by telnet {PROXY}" in site.log


@pytest.mark.parametrize("header", [version_1, version_2])
async def test_a_header_from_anybody_else_is_refused_and_is_no_handle(site, server, header):
    caller = await server.call(first=header("192.0.2.7"), source=STRANGER)
    await caller.is_let_go("not in proxy_protocol_from")
    assert f"from {STRANGER}: A PROXY header" in site.log and b"TCP4" not in caller.raw


@pytest.mark.parametrize(
    "opening",
    [
        b"",
        b"Ann\ropen sesame\r",
        b"PROXY TCP4 192.0.2 192.0.2.1 1 2\r\n",
        b"PROXY " + b"x" * 200,
        SIGNATURE + b"\x21\x11\0\2ab",
        SIGNATURE + b"\x31\x11\0\0",
    ],
    ids=["silence", "typing", "bad address", "endless", "short", "version 3"],
)
async def test_a_listed_address_with_no_header_is_told_so(site, server, opening):
    await (await server.call(first=opening, source=PROXY)).is_let_go("must begin with a PROXY")
    assert f"From {PROXY}" in site.log


async def test_a_trusted_subnet_is_exempt(site):
    site.configure(trusted_addresses=["127.0.8.0/24"], max_connections_per_address=1)
    server = await site.serve()
    for source in (PROXY, PROXY, STRANGER):
        await (await server.call(source=source)).sees(FIRST_PROMPT)
    await (await server.call(source=STRANGER)).is_let_go("Too many")


def test_subnets_of_both_kinds():
    listed = ["10.0.0.0/8", "2001:DB8::/32", "192.0.2.1"]
    assert all(is_listed(one, listed) for one in ("10.9.9.9", "::ffff:10.0.0.1", "2001:db8::9"))
    assert not any(is_listed(one, listed) for one in ("192.0.2.2", "11.0.0.0", "::1"))


@posix_only
async def test_a_quiet_call_is_probed_within_a_minute(server):
    caller = await server.call()
    await caller.sees(FIRST_PROMPT)
    ends = f":{server.port:04X} 0100007F:{caller.writer.get_extra_info('sockname')[1]:04X}"

    def keepalive_is_due():
        [row] = [row for row in Path("/proc/net/tcp").read_text().splitlines() if ends in row]
        timer, hundredths = row.split()[5].split(":")
        return timer == "02" and int(hundredths, 16) <= 6000

    await eventually(keepalive_is_due)
