"""The channel between a door and the BBS that launched it."""

import os
import re
import socket
import stat
from typing import NamedTuple

from door.errors import DoorError
from door.lines.descriptors import STDIN, STDOUT, DescriptorLine
from door.term.line import Line

CONNECT_SECONDS = 5
_TELNET_COMMAND = re.compile(rb"\xff(?:\xfa.*?(?:\xff\xf0|\Z)|[\xfb-\xfe].?|[\xf0-\xff]?)", re.S)


class Channel(NamedTuple):
    kind: str  # stdio, socket, telnet or serial
    descriptor: int | None = None
    address: str = ""  # To connect back to, in place of a descriptor.

    def __str__(self) -> str:
        if self.kind == "stdio":
            return "stdio"
        where = f"connecting to {self.address}" if self.address else f"descriptor {self.descriptor}"
        return f"{self.kind}, {where}"


def is_socket(descriptor: int) -> bool:
    try:
        return stat.S_ISSOCK(os.fstat(descriptor).st_mode)
    except (OSError, OverflowError):
        return False


def by_default(claimed: str, handle: object) -> Channel:
    """Hosts name handles that are not the caller's, so one is used only when it is plausible."""
    if isinstance(handle, int) and STDOUT + 1 < handle < 2**20:
        if claimed == "socket" and is_socket(handle):
            return Channel("socket", handle)
        if claimed == "serial" and os.isatty(handle):
            return Channel("serial", handle)
    return Channel("stdio")


def require_usable(channel: Channel) -> None:
    """Call this before opening anything else, which might take the descriptor's number."""
    if channel.kind == "stdio" or channel.address:
        return
    if channel.descriptor is None or not 0 <= channel.descriptor < 2**20:
        raise DoorError(f"The dropfile names no {channel.kind} descriptor. Give one with --fd N.")
    is_serial = channel.kind == "serial"
    if not (os.isatty if is_serial else is_socket)(channel.descriptor):
        wanted = "terminal" if is_serial else "socket"
        raise DoorError(
            f"Descriptor {channel.descriptor} is not an open {wanted}."
            " Check that the BBS passes it to the door, or use --channel stdio."
        )


async def open_line(channel: Channel, baud: int) -> Line:
    line: Line
    descriptor = _connect(channel.address) if channel.address else channel.descriptor
    if descriptor is None:
        line = _RelayedLine(STDIN, STDOUT)
        line.follow_window()
    elif channel.kind == "telnet":
        from door.lines import telnet

        line = await telnet.borrow(descriptor)
    elif channel.kind == "serial":
        from door.lines.serial_line import SerialLine

        line = SerialLine(descriptor, baud)
    else:
        line = _RelayedLine(descriptor, descriptor)
    line.kind, line.terminal_type, line.obeys_interrupt = "door", "", False
    line.baud = line.baud or baud
    return line


class _RelayedLine(DescriptorLine):
    """Telnet is the host's job here, but some hosts let scraps of it through."""

    def deliver(self, data: bytes) -> None:
        super().deliver(_TELNET_COMMAND.sub(b"", data))


def _connect(address: str) -> int:
    port = address.removeprefix("127.0.0.1:").removeprefix("localhost:")
    is_port = port.isdecimal()
    connection = socket.socket(socket.AF_INET if is_port else socket.AF_UNIX)
    try:
        connection.settimeout(CONNECT_SECONDS)
        connection.connect(("127.0.0.1", int(port)) if is_port else address)
        if is_port:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    except (OSError, OverflowError) as error:
        connection.close()
        raise DoorError(
            f"Cannot connect back to the BBS at {address}: {error}. "
            "--connect takes a loopback port or the path of a Unix socket."
        ) from error
    return connection.detach()
