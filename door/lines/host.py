"""The channel between a door and the BBS that launched it."""

import re
import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from typing import NamedTuple

from door.errors import DoorError
from door.lines.inherited import DescriptorLine
from door.system import descriptors
from door.term.line import Line

CONNECT_SECONDS = 5
STDERR = 2
_TELNET_COMMAND = re.compile(rb"\xff(?:\xfa.*?(?:\xff\xf0|\Z)|[\xfb-\xfe].?|[\xf0-\xff]?)", re.S)


class Channel(NamedTuple):
    kind: str  # stdio, socket, telnet or serial
    descriptor: int | None = None
    address: str = ""  # To connect back to, in place of a descriptor.
    has_window: bool = False  # Whether the door's own terminal has the caller's size anyway.

    def __str__(self) -> str:
        if self.kind == "stdio":
            return "stdio"
        where = f"connecting to {self.address}" if self.address else f"descriptor {self.descriptor}"
        return f"{self.kind}, {where}"


def by_default(claimed: str, handle: object) -> Channel:
    """Hosts name handles that are not the caller's, so one is used only when it is plausible."""
    if isinstance(handle, int) and STDERR < handle < 2**20:
        if claimed == "socket" and descriptors.is_socket(handle):
            return Channel("socket", handle)
        is_telnet = claimed == "telnet" and descriptors.is_socket(handle)
        if is_telnet and not descriptors.is_terminal(descriptors.STDIN):
            return Channel("telnet", handle)
        if claimed == "pty or telnet" and descriptors.is_socket(handle):
            return Channel("stdio") if descriptors.has_own_pty() else Channel("telnet", handle)
        if claimed == "serial" and descriptors.is_terminal(handle):
            return Channel("serial", handle)
    return Channel("stdio")


def require_usable(channel: Channel) -> None:
    """Call this before opening anything else, which might take the descriptor's number."""
    if channel.kind == "stdio" or channel.address:
        return
    if channel.descriptor is None or not 0 <= channel.descriptor < 2**20:
        raise DoorError(f"The dropfile names no {channel.kind} descriptor. Give one with --fd N.")
    is_serial = channel.kind == "serial"
    if is_serial:
        descriptors.require_serial_lines()
    is_right_kind = descriptors.is_terminal if is_serial else descriptors.is_socket
    if not is_right_kind(channel.descriptor):
        wanted = "terminal" if is_serial else "socket"
        raise DoorError(
            f"Descriptor {channel.descriptor} is not an open {wanted}."
            " Check that the BBS passes it to the door, or use --channel stdio."
        )


@asynccontextmanager
async def opened(channel: Channel, baud: int) -> AsyncIterator[Line]:
    with ExitStack() as stack:
        if channel.address:
            connection = stack.enter_context(_connect(channel.address))
            channel = channel._replace(descriptor=connection.fileno())
        line = await _line_over(channel, baud)
        line.kind, line.terminal_type, line.obeys_interrupt = "door", "", False
        line.is_behind_bbs = True
        line.baud = line.baud or baud
        yield line


async def _line_over(channel: Channel, baud: int) -> Line:
    if channel.descriptor is None:
        line = _RelayedLine(descriptors.of_stdio())
    elif channel.kind == "telnet":
        from door.lines import telnet

        return await telnet.borrow(channel.descriptor)
    elif channel.kind == "serial":
        from door.lines.cable import SerialLine

        return SerialLine(channel.descriptor, baud)
    else:
        line = _RelayedLine(descriptors.of_socket(channel.descriptor))
    if channel.descriptor is None or channel.has_window:
        line.follow_window()
    return line


class _RelayedLine(DescriptorLine):
    """Telnet is the host's job here, but some hosts let scraps of it through."""

    def deliver(self, data: bytes) -> None:
        super().deliver(_TELNET_COMMAND.sub(b"", data))


def _connect(address: str) -> socket.socket:
    port = address.removeprefix("127.0.0.1:").removeprefix("localhost:")
    is_port = port.isdecimal()
    try:
        with ExitStack() as on_failure:
            connection = socket.socket() if is_port else descriptors.unix_socket()
            on_failure.enter_context(connection).settimeout(CONNECT_SECONDS)
            connection.connect(("127.0.0.1", int(port)) if is_port else address)
            if is_port:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            on_failure.pop_all()
    except (OSError, OverflowError) as error:
        raise DoorError(
            f"Cannot connect back to the BBS at {address}: {error}. "
            "--connect takes a loopback port or the path of a Unix socket."
        ) from error
    return connection
