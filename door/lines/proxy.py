"""The PROXY protocol, by which a proxy says who is really calling. Versions 1 and 2."""

import asyncio
import re
import socket
import struct
from ipaddress import ip_address

from door.errors import Refusal

HEADER_SECONDS = 5
SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"  # Of version 2.
LONGEST_LINE = 107
NO_HEADER = "This address is in proxy_protocol_from, so it must begin with a PROXY header."
NOT_LISTED = "A PROXY header came from an address that is not in proxy_protocol_from."

_OPENINGS = (SIGNATURE, b"PROXY TCP4 ", b"PROXY TCP6 ", b"PROXY UNKNOWN")
_LINE = re.compile(rb"PROXY (?:UNKNOWN.*|TCP[46] ([0-9A-Fa-f:.]+) \S+ [0-9]+ [0-9]+)\r\n")
_LOCAL, _PROXIED = 0x20, 0x21
_ADDRESS_BYTES = {0x11: 4, 0x21: 16}  # TCP over IPv4 and IPv6.


def is_header(first_bytes: bytes) -> bool:
    return first_bytes.startswith(_OPENINGS)


async def caller_behind(connection: socket.socket) -> str | None:
    """Reads the header and not a byte more. None if the proxy is calling for itself."""
    try:
        async with asyncio.timeout(HEADER_SECONDS):
            start = await _read(connection, len(SIGNATURE))
            if start == SIGNATURE:
                return await _version_2(connection)
            return await _version_1(connection, start)
    except (TimeoutError, ValueError):
        raise Refusal(NO_HEADER) from None


async def _version_1(connection: socket.socket, line: bytes) -> str | None:
    while line.startswith(b"PROXY ") and not line.endswith(b"\n") and len(line) < LONGEST_LINE:
        line += await _read(connection, 1)
    if not (header := _LINE.fullmatch(line)):
        raise ValueError
    return _address(header[1].decode()) if header[1] else None


async def _version_2(connection: socket.socket) -> str | None:
    command, family, length = struct.unpack(">BBH", await _read(connection, 4))
    size = _ADDRESS_BYTES.get(family, 0) if command == _PROXIED else 0
    if command not in (_LOCAL, _PROXIED) or length < 2 * size:
        raise ValueError
    body = await _read(connection, length)
    return _address(body[:size]) if size else None


def _address(given: str | bytes) -> str:
    address = ip_address(given)
    return str(getattr(address, "ipv4_mapped", None) or address)


async def _read(connection: socket.socket, count: int) -> bytes:
    data = bytearray()
    while len(data) < count:
        if not (more := await asyncio.get_running_loop().sock_recv(connection, count - len(data))):
            raise ConnectionAbortedError  # As a proxy's health check does.
        data += more
    return bytes(data)
