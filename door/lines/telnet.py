"""Telnet, through telnetlib3. Everything that works around the library is in this file.

Output goes straight to the transport. It never holds byte FF, so it needs no escaping, and the
library's `drain`, which stays blocked after a reset, is never called.
"""

import asyncio
import os
import socket
from collections import deque
from typing import Any

from telnetlib3 import BaseServer, TelnetReader, TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, NAWS, SGA, TTYPE, WILL, WONT

from door.lines.transport import TransportLine

WE_WILL = (ECHO, SGA, BINARY)
WE_ASK = (SGA, BINARY, TTYPE, NAWS)
LONGEST_SUBNEGOTIATION = 64


class TelnetLine(TransportLine):
    kind = "telnet"
    is_private = False
    terminal_type = None


class _Negotiator(TelnetWriter):
    """Refuses every option that we did not offer: the library would accept line mode and more."""

    slc_simulated = False

    def handle_do(self, opt: bytes) -> bool:
        if opt in WE_WILL:
            return super().handle_do(opt)
        self.iac(WONT, opt)
        return False

    def handle_will(self, opt: bytes) -> None:
        if opt not in WE_ASK:
            self.iac(DONT, opt)
        elif not self.remote_option.enabled(opt):  # The terminal type is asked for only once.
            super().handle_will(opt)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        # Anything else is ignored: the library starts inflating MCCP3 even when it was refused.
        is_size = buf[0] == NAWS and len(buf) == 5
        is_type = buf[0] == TTYPE and 2 < len(buf) < LONGEST_SUBNEGOTIATION
        if is_size or (is_type and b"".join(buf).isascii()):
            super().handle_subnegotiation(buf)


class _Keys(TelnetReader):
    """Hands data to the line as it comes, with no buffer and no task to read it."""

    line: TelnetLine

    def feed_data(self, data: bytes) -> None:
        self.line.deliver(data)


class _Telnet(BaseServer):
    def __init__(self, *, negotiates: bool) -> None:
        super().__init__(encoding=False, reader_factory=_Keys, writer_factory=_Negotiator)
        self._negotiates = negotiates
        self._is_lost = False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        assert isinstance(self.reader, _Keys) and self.writer
        line = self.line = self.reader.line = TelnetLine(transport)
        self.writer.set_ext_callback(TTYPE, lambda name: line.describe(terminal_type=name))
        self.writer.set_ext_callback(NAWS, lambda rows, width: line.describe(size=(width, rows)))

    def begin_negotiation(self) -> None:
        """Make our offers, and wait for no answer."""
        assert self.writer
        if self._negotiates and not self.writer.connection_closed:
            for verb, options in ((WILL, WE_WILL), (DO, WE_ASK)):
                for option in options:
                    self.writer.iac(verb, option)

    def check_negotiation(self, final: bool = False) -> bool:
        return True

    def data_received(self, data: bytes) -> None:
        if self.line.admit(len(data)):  # Before parsing: a long subnegotiation is slow to skip.
            super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._is_lost:  # Closing the writer calls this again.
            self._is_lost = True
            super().connection_lost(None)
            assert self.writer
            self.writer.close()
            # These refer back to the writer, which would then wait for the garbage collector.
            del self.writer.pending_option, self.writer.local_option, self.writer.remote_option
            self.line.end()


async def answer(connection: socket.socket, *, negotiates: bool = True) -> TelnetLine:
    _, protocol = await asyncio.get_running_loop().connect_accepted_socket(
        lambda: _Telnet(negotiates=negotiates), connection
    )
    return protocol.line


async def borrow(descriptor: int) -> TelnetLine:
    """A caller's own socket, which a BBS has negotiated on already and will want back."""
    was_blocking = os.get_blocking(descriptor)
    line = await answer(socket.socket(fileno=os.dup(descriptor)), negotiates=False)
    line.after_close.callback(os.set_blocking, descriptor, was_blocking)
    return line
