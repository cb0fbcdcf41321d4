"""`dicedoor door`: one caller, handed over by a BBS."""

import asyncio
import logging
import os
import sys
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from door.call.call import BROKEN, Call
from door.dropfile import reader
from door.dropfile.reader import Dropfile
from door.errors import DoorError
from door.lines import host
from door.lines.host import Channel
from door.log import start_logging
from door.players.players import Identity, Kind
from door.screens.main_menu import visit_as
from door.sysop import flags, wiring
from door.sysop.flags import Parser
from door.system import descriptors
from door.term.charsets import Charset
from door.term.line import Line
from door.text import printable, tidy, without_colours

# A host that counts in whole minutes writes 0 for a caller who still has a little time.
GRACE_SECONDS = 60
# What a host that does not pass on the caller's size gives its pty.
STOCK_COLUMNS, STOCK_ROWS = 80, (24, 25)
# Several hosts stop relaying the moment that the door exits.
LINGER_SECONDS = 0.15
NOBODY_THERE_SECONDS = 1.0
NOBODY_THERE = (
    "Standard input ended at once, so the caller was probably on another channel. Compare the "
    "BBS's entry with `dicedoor setup`: for WWIV, Exec Mode must be STDIO."
)

log = logging.getLogger(__name__)


def read_caller(args: Namespace) -> Dropfile:
    path = args.dropfile or Path(os.environ.get("BBSDEV_DRP", "."))
    caller = reader.read(path, prefer_real_name=args.real_name)
    terminal = reader.terminal_of(caller)
    if terminal.columns:
        caller = caller._replace(columns=terminal.columns, rows=terminal.rows)
    if args.board is None:
        return caller
    return caller._replace(board=tidy(without_colours(args.board)))


def choose_channel(args: Namespace, caller: Dropfile | None) -> Channel:
    handle = caller.handle if caller else None
    kind = args.channel or "socket"
    if kind == "stdio":
        return Channel("stdio")
    if args.connect or args.fd is not None:
        # ENiGMA½ alone says "socket" and is connected to. It still gives the door a pty.
        has_window = bool(args.connect and caller and caller.channel == "socket")
        return Channel(kind, args.fd, args.connect or "", has_window)
    if args.channel:
        return Channel(kind, handle if isinstance(handle, int) else None)
    return host.by_default(caller.channel if caller else "", handle)


def choose_charset(args: Namespace, caller: Dropfile) -> Charset:
    callers_own = reader.terminal_of(caller).charset if args.untranslated else None
    usual = Charset.UTF8 if caller.is_utf8 else Charset.CP437
    return Charset(args.charset or callers_own or usual)


def door_flags(command: Parser) -> None:
    command.add_argument(
        "dropfile",
        nargs="?",
        type=Path,
        metavar="DROPFILE",
        help="the file or its directory (default: $BBSDEV_DRP, else the current directory)",
    )
    command.add_argument(
        "--channel",
        choices=["stdio", "socket", "telnet", "serial"],
        help="where the caller is; telnet is a socket whose telnet codes are the door's job",
    )
    command.add_argument(
        "--fd",
        type=flags.whole_number(0, 2**20),
        metavar="N",
        help="the inherited socket or serial descriptor (default: the dropfile's)",
    )
    command.add_argument(
        "--connect", metavar="PORT|PATH", help="connect back to a loopback port or Unix socket"
    )
    flags.charset(command, "cp437")
    command.add_argument(
        "--untranslated",
        action="store_true",
        help="send the caller's own character set: for Synchronet with XTRN_BIN",
    )
    command.add_argument("--board", metavar="NAME", help="the BBS that the caller belongs to")
    command.add_argument(
        "--real-name", action="store_true", help="show the real name, not the alias"
    )


@flags.given_by(door_flags)
async def run(args: Namespace) -> int:
    start_logging(wiring.data_dir(args))
    caller = None
    try:
        caller = read_caller(args)
        await _take_call(args, caller)
    except Exception as error:
        is_expected = isinstance(error, DoorError)
        log.error("%s", error, exc_info=not is_expected)
        message = printable(str(error)) if is_expected else BROKEN
        await _tell(choose_channel(args, caller), message, Charset(args.charset or Charset.CP437))
        return 1
    return 0


async def _take_call(args: Namespace, caller: Dropfile) -> None:
    channel = choose_channel(args, caller)
    host.require_usable(channel)
    is_local = channel.kind == "stdio" and descriptors.is_unicode_console()
    async with (
        wiring.open_for_calls(args) as switchboard,
        host.opened(channel, caller.baud) as line,
    ):
        _set_up_line(line, caller, args)
        if is_local:
            line.charset, line.is_charset_assumed = Charset.UTF8, False
        is_rounded_away = caller.seconds_left == 0 and caller.format != "BBSDEV.DRP"
        call = Call(switchboard, line, GRACE_SECONDS if is_rounded_away else caller.seconds_left)
        call.is_sysop = (caller.security or 0) >= switchboard.store.settings.sysop_level
        wiring.on_stop_signal(partial(_hang_up, call))
        began, idle_since = time.monotonic(), call.viewer.last_key_time
        await call.run(_visit(caller))
        is_brief = time.monotonic() - began < NOBODY_THERE_SECONDS
        has_no_keys = call.viewer.last_key_time == idle_since
        if channel.kind == "stdio" and call.viewer.has_ended and is_brief and has_no_keys:
            log.warning(NOBODY_THERE)
        if not call.viewer.has_ended:
            await asyncio.sleep(LINGER_SECONDS)


def identity_of(caller: Dropfile) -> Identity:
    number = "" if caller.user_number is None else str(caller.user_number)
    return Identity(Kind.BBS, caller.name, caller.board, number)


def _visit(caller: Dropfile) -> Callable[[Call], Awaitable[None]]:
    identity = identity_of(caller)
    return partial(visit_as, identity, real_name=caller.real_name, renumbers=caller.renumbers)


def _hang_up(call: Call) -> None:
    """End the line along with the call, as nobody is left to read parting words."""
    call.end()
    call.line.end()


def _set_up_line(line: Line, caller: Dropfile, args: Namespace) -> None:
    line.charset = choose_charset(args, caller)
    line.is_charset_assumed = not (args.charset or caller.is_utf8)
    line.is_dumb = not caller.ansi
    line.size = _size(line.size, caller)
    if args.untranslated and not args.charset:
        reader.terminal_of(caller).show_on(line)
        line.translates_keys = True
    line.node = "" if caller.node is None else f"node {caller.node}"


def _size(pty: tuple[int, int], caller: Dropfile) -> tuple[int, int]:
    """The pty's size, unless that is only a stock size and the BBS has given another."""
    columns, rows = pty
    if columns == STOCK_COLUMNS:
        columns = min(columns, caller.columns or columns)
        if rows in STOCK_ROWS:
            rows = caller.rows or rows
    return columns or caller.columns, rows or caller.rows


async def _tell(channel: Channel, message: str, charset: Charset) -> None:
    """A caller on stdio reads standard error. One elsewhere must be told on their own line."""
    with suppress(OSError):
        print(f"dicedoor: {message}", file=sys.stderr, flush=True)
    try:
        host.require_usable(channel)
        async with host.opened(channel, baud=0) as line:
            wiring.on_stop_signal(line.end)
            if channel.kind != "stdio":
                line.write(charset.bytes_of(f"{message}\r\n"))
            await line.let_read(message)
            await line.close()
            await asyncio.sleep(LINGER_SECONDS)
    except (DoorError, OSError):
        log.info("The caller could not be told.")
