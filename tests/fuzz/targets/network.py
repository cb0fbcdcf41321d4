"""What arrives on a socket: from a BBS, a proxy, a telnet client or a browser."""

import asyncio
import logging
import re
import socket
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from door.call.switchboard import Switchboard
from door.cli.serve import WaysIn
from door.errors import Refusal
from door.games import GAMES
from door.limits import Gate
from door.lines import proxy, rlogin, telnet
from door.players import players, sessions
from door.players.players import Identity, Kind
from door.scores.opening import open_store
from door.settings import Settings
from door.term.description import Description
from tests.fuzz.targets.checks import Target, splittings, the_same
from tests.fuzz.targets.terminals import require_sound, terminal_on

WINDOW_RECORD = b"\xff\xffss\0\x18\0\x50\0\0\0\0"


def rlogin_greeting(data):
    async def read(pieces):
        stream = asyncio.StreamReader(rlogin.LONGEST_FIELD)
        reading = asyncio.create_task(rlogin.read_greeting(stream))
        for piece in pieces:
            stream.feed_data(piece)
            await asyncio.sleep(0)
        stream.feed_eof()
        try:
            return await reading, await stream.read()
        except Refusal:
            return None

    async def read_every_way():
        return [await read(pieces) for pieces in splittings(data)]

    field = rb"([^\0]{0,%d})\0" % rlogin.LONGEST_FIELD
    well_formed = re.fullmatch(rb"\0" + field * rlogin.FIELDS + rb"(.*)", data, re.DOTALL)
    result = the_same(asyncio.run(read_every_way()))
    assert bool(result) == bool(well_formed)
    if result:
        greeting, typed_ahead = result
        assert (*(text.encode("cp437") for text in greeting), typed_ahead) == well_formed.groups()
        assert "/" not in greeting.game
        assert min(Description.of(greeting.details)[:2]) >= 0


def rlogin_window(data):
    def filtered(pieces):
        return b"".join(map(rlogin.WindowFilter().feed, pieces))

    data += b"." * rlogin.WINDOW_RECORD_BYTES  # Finishes any record, so that nothing is held.
    expected = re.sub(rb"\xff\xffss.{8}|\xff", b"", data, flags=re.DOTALL)
    assert the_same(map(filtered, splittings(data))) == expected


def proxy_header(data):
    """It gives an address or a refusal, and leaves the caller's own bytes unread."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.sendall(data)
        theirs.shutdown(socket.SHUT_WR)
        ours.setblocking(False)
        try:
            address = asyncio.run(proxy.caller_behind(ours))
        except (Refusal, ConnectionAbortedError):
            return
        unread = ours.recv(len(data))
    assert proxy.is_header(data)
    assert address is None or address == str(ip_address(address))
    is_binary = data.startswith(proxy.SIGNATURE)
    assert unread == data[16 + int.from_bytes(data[14:16]) if is_binary else data.find(b"\n") + 1 :]


def telnet_options(data):
    """Terminal types and MTTS among them."""

    async def hear():
        ours, theirs = socket.socketpair()
        with theirs:
            line = await telnet.answer(ours)
            terminal = terminal_on(line)
            theirs.sendall(data)
            theirs.shutdown(socket.SHUT_WR)
            while not terminal.has_ended:
                await terminal.keyboard.wait()
            require_sound(terminal)
            await terminal.close("")

    run_strictly(hear())


@asynccontextmanager
async def _web_connection():
    """To a whole site, on a board of its own. It must log no failure."""
    failures, handler = [], logging.Handler(logging.ERROR)
    handler.emit = failures.append
    logging.getLogger("door").addHandler(handler)
    with TemporaryDirectory() as directory:
        async with (
            open_store(Path(directory), Settings(), GAMES) as store,
            Switchboard.open(store) as switchboard,
        ):
            ours, theirs = socket.socketpair()
            way = WaysIn(switchboard, Gate(store.settings)).web()
            answering = asyncio.create_task(way.answer(ours, "127.0.0.1"))
            yield store, theirs
            await answering
            await switchboard.shut_down()
    logging.getLogger("door").removeHandler(handler)
    assert not failures


def http_request(data):
    """It is answered, or dropped, and is never the site's own failure."""

    async def ask():
        async with _web_connection() as (_, connection):
            reader, writer = await asyncio.open_connection(sock=connection)
            writer.write(data)
            with suppress(TimeoutError, OSError):
                status = await asyncio.wait_for(reader.readline(), 0.2)
                assert re.match(rb"$|HTTP/\d\.\d [1-4]", status)
            writer.transport.abort()

    run_strictly(ask())


def browser_messages(data):
    """From a page that is signed in. A message a line: text if it begins with {, else binary."""

    async def call():
        async with _web_connection() as (store, connection):
            player = await store.write(players.enrol, Identity(Kind.ACCOUNT, "Ann"))
            cookie = {"Cookie": f"dicedoor={await store.write(sessions.begin, player, '')}"}
            address = "ws://door/ws?tab=1"
            async with connect(
                address, sock=connection, additional_headers=cookie, max_queue=None
            ) as page:
                with suppress(ConnectionClosed):
                    for message in data.split(b"\n"):
                        await page.send(message, text=message.startswith(b"{"))
                        await (await page.ping())

    run_strictly(call())


def run_strictly(coroutine):
    """asyncio would only log an error in a protocol's callback."""
    errors = []
    with asyncio.Runner() as runner:
        runner.get_loop().set_exception_handler(lambda loop, error: errors.append(error))
        runner.run(coroutine)
    assert not errors


_TYPE = b"\xff\xfa\x18\0%b\xff\xf0"

TARGETS = {
    "rlogin-greeting": Target(
        rlogin_greeting,
        [
            b"\0secret\0[TAG]Ann\0xtrn=groan;cols=40;chars=UTF-8/9600\0gr",
            b"\0" + b"x" * 256 + bytes(3),
        ],
    ),
    "rlogin-window": Target(rlogin_window, [b"a" + WINDOW_RECORD + b"\xffb" + WINDOW_RECORD]),
    "proxy-header": Target(
        proxy_header,
        [
            b"PROXY TCP4 192.0.2.1 192.0.2.2 5 23\r\nAnn",
            b"PROXY TCP6 ::ffff:192.0.2.1 ::1 5 23\r\n",
            proxy.SIGNATURE + b"\x21\x11\0\x0c" + bytes(range(12)) + b"Ann",
            proxy.SIGNATURE + b"\x21\x21\0\x28" + bytes(range(40)),
        ],
    ),
    "telnet-options": Target(
        telnet_options,
        [
            b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x18" + _TYPE % b"Mudlet" + _TYPE % b"MTTS 7" + b"a",
            b"\xff\xfe\x01\xff\xfb\x1f\xff\xfa\x1f\0\x28\0\x19\xff\xf0" + _TYPE % b"PETSCII",
            b"\xff\xfb\x1f\xff\xfa\x1f\x01\0\0\x06\xff\xf0",
        ],
    ),
    "http-request": Target(
        http_request,
        [
            b"GET /scores?day=1 HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip;q=0.5\r\n\r\n",
            b"POST http://a/session HTTP/1.1\r\nHost: a\r\nCookie: a=b; dicedoor=c\r\n"
            b"Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n",
        ],
    ),
    "browser-messages": Target(
        browser_messages,
        [
            b'{"key":"Z"}\n{"key":"P"}\n{"typed":"\\ud800"}\nr\n{"go":"/high-scores/groan/all"}',
            b'{"go":"/games/1"}\n{"go":"/players"}\n{"key":"rows 999999999"}\n{"key":"player 7"}',
        ],
    ),
}
