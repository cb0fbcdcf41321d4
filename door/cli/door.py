"""`dicedoor door`: one caller, handed over by a BBS."""

import asyncio
import logging
import os
from argparse import Namespace
from functools import partial
from pathlib import Path

from door.call.call import BROKEN, Call
from door.call.visit import visit_as
from door.cli import wiring
from door.dropfile import reader
from door.dropfile.reader import Dropfile
from door.errors import DoorError
from door.lines import host
from door.lines.host import Channel
from door.log import start_logging
from door.players.players import Identity, Kind
from door.term.charsets import Charset
from door.term.line import Line
from door.text import printable, tidy

# A host that counts in whole minutes writes 0 for a caller who still has a little time.
GRACE_SECONDS = 60
# A dropfile's rows are often the lines between "more" prompts, a few short of the real screen.
FEWEST_ROWS_DOUBTED = 20
# What a host that does not pass on the caller's size gives its pty.
STOCK_COLUMNS, STOCK_ROWS = 80, (24, 25)
# Several hosts stop relaying the moment that the door exits.
LINGER_SECONDS = 0.15

log = logging.getLogger(__name__)


def read_caller(args: Namespace) -> Dropfile:
    path = args.dropfile or Path(os.environ.get("BBSDEV_DRP", "."))
    caller = reader.read(path, prefer_real_name=args.real_name)
    return caller._replace(board=tidy(args.board)) if args.board is not None else caller


def choose_channel(args: Namespace, caller: Dropfile | None) -> Channel:
    handle = caller.handle if caller else None
    kind = args.channel or "socket"
    if kind == "stdio":
        return Channel("stdio")
    if args.connect or args.fd is not None:
        return Channel(kind, args.fd, args.connect or "")
    if args.channel:
        return Channel(kind, handle if isinstance(handle, int) else None)
    return host.by_default(caller.channel if caller else "", handle)


def choose_charset(args: Namespace, caller: Dropfile) -> Charset:
    return Charset(args.charset or (Charset.UTF8 if caller.is_utf8 else Charset.CP437))


async def run(args: Namespace) -> None:
    start_logging(wiring.data_dir(args))
    caller = None
    try:
        caller = read_caller(args)
        await _host(args, caller)
    except Exception as error:
        is_expected = isinstance(error, DoorError)
        log.error("%s", error, exc_info=not is_expected)
        message = printable(str(error)) if is_expected else BROKEN
        await _tell(choose_channel(args, caller), message, Charset(args.charset or Charset.CP437))
        raise DoorError(message) from error


async def _host(args: Namespace, caller: Dropfile) -> None:
    channel = choose_channel(args, caller)
    host.require_usable(channel)
    async with wiring.open_for_calls(args) as switchboard:
        line = await host.open_line(channel, caller.baud)
        _describe(line, caller, args)
        is_rounded_away = caller.seconds_left == 0 and caller.format != "BBSDEV.DRP"
        call = Call(switchboard, line, GRACE_SECONDS if is_rounded_away else caller.seconds_left)
        call.is_sysop = (caller.security or 0) >= switchboard.store.settings.sysop_level
        wiring.on_stop_signal(call.end)
        number = "" if caller.user_number is None else str(caller.user_number)
        await call.run(partial(visit_as, Identity(Kind.BBS, caller.name, caller.board, number)))
    if not call.terminal.has_ended:
        await asyncio.sleep(LINGER_SECONDS)


def _describe(line: Line, caller: Dropfile, args: Namespace) -> None:
    line.charset = choose_charset(args, caller)
    line.is_charset_assumed = not (args.charset or caller.is_utf8)
    line.is_dumb = not caller.ansi
    line.size = _size(line.size, caller)
    line.address = "" if caller.node is None else f"node {caller.node}"


def _size(pty: tuple[int, int], caller: Dropfile) -> tuple[int, int]:
    """The pty's, unless that is only a stock size and the dropfile has a smaller one."""
    columns, rows = pty
    told_rows = caller.rows if caller.rows < FEWEST_ROWS_DOUBTED else 0
    if columns == STOCK_COLUMNS:
        columns = min(columns, caller.columns or columns)
        rows = told_rows or rows if rows in STOCK_ROWS else rows
    return columns or caller.columns, rows or told_rows


async def _tell(channel: Channel, message: str, charset: Charset) -> None:
    """A caller on stdio reads standard error. One elsewhere must be told on their own line."""
    try:
        host.require_usable(channel)
        if channel.kind != "stdio":
            line = await host.open_line(channel, baud=0)
            line.write(charset.bytes_of(f"{message}\r\n"))
            await line.close()
    except (DoorError, OSError):
        log.info("The caller could not be told.")
    await asyncio.sleep(LINGER_SECONDS)
