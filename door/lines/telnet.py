"""Telnet, through telnetlib3. Everything that works around the library is in this file.

Output goes straight to the transport, so that the library's `drain`, which stays blocked after a
reset, is never called.
"""

import asyncio
import logging
import re
import socket
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from enum import IntFlag
from typing import Any

from telnetlib3 import BaseServer, TelnetReader, TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, NAWS, SGA, TTYPE, WILL, WONT

from door.lines import proxy
from door.lines.transport import TransportLine
from door.system import descriptors
from door.term.charsets import Charset
from door.term.line import Typing

# Recognising MUD clients, which edit a line for themselves and send it on Enter. Asked three
# times for its terminal type, one that follows MTTS gives its name, a terminal's name, and then
# `MTTS n`, whose bits say what it can do.


MOST_TYPES_ASKED = 3

_MUD_NAME = re.compile(
    r"mud|mush|muck|[tw]intin|tinyfugue|blowtorch|beip|potato|kildclient|atlantis"
)
# Some of these would change their emulation if they were asked for another type.
_TERMINAL_NAME = re.compile(
    r"ansi|pc-?ansi|vt|dec-|linux|screen|tmux|rxvt|putty|dumb|unknown|netrunner|qodem|.*term|.*scii"
)


class Abilities(IntFlag):
    ANSI = 1
    VT100 = 2  # Moves the cursor. ANSI alone is only colour.
    UTF8 = 4
    SCREEN_READER = 64

    @property
    def suit_full_screen(self) -> bool:
        needed = Abilities.ANSI | Abilities.VT100
        return self & (needed | Abilities.SCREEN_READER) == needed


def is_mud_client(terminal_type: str) -> bool:
    return bool(_MUD_NAME.search(terminal_type.lower()))


def is_terminal(terminal_type: str) -> bool:
    return bool(_TERMINAL_NAME.match(terminal_type.lower()))


def abilities_in(terminal_type: str) -> Abilities | None:
    bits = re.fullmatch(r"MTTS ([0-9]{1,9})", terminal_type.upper())
    # Only the bits that we know: the enum would remember every value that it was given.
    return Abilities(int(bits[1]) & sum(Abilities)) if bits else None


WE_WILL = (ECHO, SGA, BINARY)
WE_ASK = (SGA, BINARY, TTYPE, NAWS)
LONGEST_SUBNEGOTIATION = 64

log = logging.getLogger(__name__)


class TelnetLine(TransportLine):
    kind = "telnet"
    is_private = False
    terminal_type = None

    def __init__(self, transport: asyncio.Transport, negotiator: TelnetWriter) -> None:
        super().__init__(transport)
        self._negotiator: TelnetWriter | None = negotiator
        self._types_heard = 0
        self._has_echo = True

    def write(self, data: bytes) -> None:
        super().write(data.replace(IAC, IAC + IAC))

    def take_echo(self, is_needed: bool) -> None:
        if self._negotiator and is_needed != self._has_echo:
            self._has_echo = is_needed
            # Otherwise the library would answer a late DO, and not ask again until answered.
            self._negotiator.always_wont = set() if is_needed else {ECHO}
            self._negotiator.pending_option[WILL + ECHO] = False
            self._negotiator.iac(WILL if is_needed else WONT, ECHO)

    def end_prompt(self) -> None:
        if self._negotiator:
            self._negotiator.send_ga()  # It sends nothing to a client that agreed to do without.

    def hear_terminal_type(self, name: str) -> None:
        assert self._negotiator
        self._types_heard += 1
        if (abilities := abilities_in(name)) is not None:
            self._believe(abilities)
        elif self._types_heard == 1 and is_mud_client(name):
            self.typing, self.is_dumb = Typing.LINES, True
        self.describe(terminal_type=self.terminal_type or name)
        has_negotiated = ECHO in self._negotiator.local_option
        is_stranger = has_negotiated and not is_terminal(self.terminal_type or "")
        may_say_more = abilities is None and (is_stranger or self.typing is Typing.LINES)
        if may_say_more and self._types_heard < MOST_TYPES_ASKED:
            self._negotiator.request_ttype()

    def hear_refusal(self) -> None:
        """The client refused character mode. That proves little: simple modems refuse all."""
        if self.typing is Typing.KEYS:
            self.typing = Typing.EITHER

    def let_go(self) -> None:
        self._negotiator = None
        self.end()

    def _believe(self, abilities: Abilities) -> None:
        assert self._negotiator
        self.charset = Charset.UTF8 if Abilities.UTF8 in abilities else Charset.CP437
        if abilities.suit_full_screen and self._negotiator.local_option.enabled(SGA):
            self.typing, self.is_dumb = Typing.HABIT, False
            self.take_echo(True)
        else:
            self.typing, self.is_dumb = Typing.LINES, True


class _Negotiator(TelnetWriter):
    """Refuses every option that we did not offer: the library would accept line mode and more."""

    slc_simulated = False
    on_refusal: Callable[[], None]

    def handle_do(self, opt: bytes) -> bool:
        if opt in WE_WILL:
            return super().handle_do(opt)
        self.iac(WONT, opt)
        return False

    def handle_dont(self, opt: bytes) -> None:
        if self.local_option.enabled(opt):  # RFC 854 wants it acknowledged; the library does not.
            self.iac(WONT, opt)
        if opt in (ECHO, SGA):
            self.on_refusal()

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)
        self.remote_option[opt] = False

    def handle_will(self, opt: bytes) -> None:
        if opt not in WE_ASK:
            self.iac(DONT, opt)
        elif not self.remote_option.enabled(opt):  # Or each WILL would ask for the type again.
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
        self._is_lost = self._has_heard = False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        assert isinstance(self.reader, _Keys) and isinstance(self.writer, _Negotiator)
        line = self.line = self.reader.line = TelnetLine(transport, self.writer)
        self.writer.on_refusal = line.hear_refusal
        self.writer.set_ext_callback(TTYPE, line.hear_terminal_type)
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
        if not self._has_heard and proxy.is_header(data):  # It would be typed in as a handle.
            log.info("Telnet from %s: %s", self.line.address, proxy.NOT_LISTED)
            self.line.end(proxy.NOT_LISTED)
        self._has_heard = True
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
            self.line.let_go()


async def answer(connection: socket.socket, *, negotiates: bool = True) -> TelnetLine:
    _, protocol = await asyncio.get_running_loop().connect_accepted_socket(
        lambda: _Telnet(negotiates=negotiates), connection
    )
    return protocol.line


async def borrow(descriptor: int) -> TelnetLine:
    """A caller's own socket, which a BBS has negotiated on already and will want back."""
    with ExitStack() as borrowed:
        line = await answer(
            borrowed.enter_context(descriptors.duplicate(descriptor)), negotiates=False
        )
        line.after_close.enter_context(borrowed.pop_all())
    return line
