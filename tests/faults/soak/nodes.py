"""The ways in that get killed. Each gives a line, and the process that is answering it."""

import asyncio
import signal
import socket
from contextlib import suppress

from tests.faults.soak.teletype import Teletype
from tests.support.caller import Caller, terminal_type
from tests.support.hosts import door32
from tests.support.site import eventually


class Node:
    process = None

    def __init__(self, site):
        self.site = site
        self._killed = set()
        self._key_sent = asyncio.Event()

    @property
    def is_running(self):
        return self.process and self.process.returncode is None and not self.killed(self.process)

    def killed(self, process):
        return process in self._killed

    async def next_key(self, patience):
        self._key_sent.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._key_sent.wait(), patience)

    async def kill(self):
        process = self.process
        self._killed.add(process)
        process.send_signal(signal.SIGKILL)
        await process.wait()

    def _caller(self, reader, writer, is_plain):
        def send(keys):
            writer.write(keys)
            self._key_sent.set()

        caller = (Teletype if is_plain else Caller)(send).follow(reader)
        caller.hang_up = writer.transport.abort
        return caller


class Server(Node):
    asks_for_a_handle = True

    def __init__(self, site):
        super().__init__(site)
        self._starting = asyncio.Lock()

    async def be_running(self):
        async with self._starting:
            if not self.is_running:
                server = await self.site.serve()
                self.process, self._port = server.process, server.port

    async def call(self, name, *, is_plain):
        while True:
            await self.be_running()
            process = self.process
            try:
                reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
            except ConnectionError:
                assert self.killed(process), "A running server refused a call"
            else:
                writer.write(terminal_type("dumb" if is_plain else "ansi"))
                return self._caller(reader, writer, is_plain), process


class Door(Node):
    """A process for each call, which can be killed from the moment that it starts."""

    asks_for_a_handle = False

    async def be_running(self):
        await eventually(lambda: self.is_running, "the caller to call back")

    async def call(self, name, *, is_plain):
        ours, theirs = socket.socketpair()
        with theirs:
            dropfile = door32(self.site, name, ansi=int(not is_plain), time=9999)
            command = self.site.command("door", dropfile)
            process = await self.site.spawn(command, stdin=theirs, stdout=theirs, stderr=theirs)
        self.process = process
        return self._caller(*await asyncio.open_connection(sock=ours), is_plain), process
