"""Calling one server by any of its ways in, from any loopback address, and getting a Caller.

Whatever a client would show its user, a refusal included, ends up on the caller's screen.
"""

import asyncio
import socket
from contextlib import suppress

import asyncssh
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect

from door.games import GAMES
from door.scores import league
from door.scores.opening import open_store
from door.settings import Settings
from tests.support.caller import PASSWORD, Caller
from tests.support.ways_in import ALL_WAYS

WAYS = ("telnet", "web", "ssh", "rlogin")
WAYS_WITH_PASSWORDS = ("telnet", "web", "ssh")
FIRST_PROMPT = "Handle:|Choose a password:|Who's on"
STRANGER, NEIGHBOUR = "127.0.0.2", "127.0.0.3"
SMALL_BUFFER = 4096  # So that a caller who stops reading is soon felt.


class Exchange:
    def __init__(self, site):
        self.site = site

    async def open(self, **settings):
        self.site.configure(**settings)
        async with open_store(self.site.data_dir, Settings(), GAMES) as store:
            self.secret = await store.write(league.add, "FAR")
        self.server = await self.site.serve(*ALL_WAYS)

    def port(self, way):
        return self.server.port if way == "telnet" else self.server.port_for(way)

    async def raw(self, way, source=STRANGER, first=b""):
        """A bare connection, which speaks the way's protocol only if the test does."""
        return await self.server.call(port=self.port(way), source=source, first=first)

    async def dial(self, way, source=STRANGER, handle="Sam", **options):
        """Only SSH and RLogin use the handle. Clear `is_reading` to stop reading."""
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_BUFFER)
        line.bind((source, 0))
        line.connect(("127.0.0.1", self.port(way)))
        caller = Caller(lambda data: None, charset="utf-8" if way in ("web", "ssh") else "cp437")
        caller.is_reading = asyncio.Event()
        caller.is_reading.set()
        output = getattr(self, f"_by_{way}")(caller, line, handle, **options)
        caller.pump = asyncio.create_task(_show(output, caller))
        caller.hang_up = caller.pump.cancel
        self.site.callers.append(caller)
        return caller

    async def answered(self, way, source=STRANGER, handle="Sam", **options):
        caller = await self.dial(way, source, handle, **options)
        await caller.sees(FIRST_PROMPT)
        return caller

    async def signing_up(self, way, source=STRANGER, handle="Sam", **options):
        caller = await self.answered(way, source, handle, **options)
        if way != "rlogin":
            caller.press(f"{handle}\r" * (way != "ssh") + f"{PASSWORD}\r{PASSWORD}\r")
        return caller

    async def logging_in(self, way, source, handle, *guesses):
        if way == "ssh":
            return await self.dial(way, source, handle, guesses=guesses)
        caller = await self.answered(way, source)
        caller.press("".join(f"{answer}\r" for answer in (handle, *guesses)))
        return caller

    async def _by_telnet(self, caller, line, handle, first=b""):
        reader, writer = await asyncio.open_connection(sock=line, limit=SMALL_BUFFER)
        caller.send = writer.write
        try:
            writer.write(first)
            while data := await reader.read(SMALL_BUFFER):
                yield data
        finally:
            writer.transport.abort()

    def _by_rlogin(self, caller, line, handle, secret=None):
        greeting = f"\0{secret or self.secret}\0[FAR]{handle}\0ansi/38400\0".encode()
        return self._by_telnet(caller, line, handle, greeting)

    async def _by_web(self, caller, line, handle, forwarded_for=None):
        headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
        address = f"ws://127.0.0.1:{self.port('web')}/ws"
        try:
            web = await connect(address, sock=line, proxy=None, additional_headers=headers)
        except InvalidStatus as refusal:
            yield bytes(refusal.response.body)
            return

        def send(data):
            for start in range(0, len(data), SMALL_BUFFER):
                web.protocol.send_binary(data[start : start + SMALL_BUFFER])
            web.transport.write(b"".join(web.protocol.data_to_send()))

        caller.send = send
        try:
            async for message in web:
                if isinstance(message, bytes) and message:
                    yield message
        finally:
            web.transport.abort()

    async def _by_ssh(self, caller, line, handle, guesses=(), window=SMALL_BUFFER):
        passwords = iter(guesses)

        class Client(asyncssh.SSHClient):
            def password_auth_requested(self):
                return next(passwords, None)

            def auth_banner_received(self, msg, lang):
                caller.feed(msg.encode())

        alone = {"known_hosts": None, "client_keys": None, "config": None, "agent_path": None}
        try:
            async with asyncssh.connect(
                sock=line, username=handle, client_factory=Client, **alone
            ) as ssh:
                shell = await ssh.create_process(
                    term_type="xterm", term_size=(80, 25), encoding=None, window=window
                )
                caller.send = shell.stdin.write
                while data := await shell.stdout.read(SMALL_BUFFER):
                    yield data
        except asyncssh.DisconnectError as error:
            yield f"\r\n{error.reason}".encode()


async def _show(output, caller):
    try:
        with suppress(OSError, ConnectionClosed):
            async for data in output:
                caller.feed(data)
                await caller.is_reading.wait()
    finally:
        await output.aclose()
        caller.feed(b"")
