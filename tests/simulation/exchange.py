"""Putting calls through: to a server, which is restarted if it dies, or to a door of their own."""

import asyncio

from door.call.call import Call
from door.term.charsets import Charset
from door.term.line import Line

LONGEST_RESTART_SECONDS = 8


class SilentLine(Line):
    kind = "simulated"
    charset = Charset.UTF8

    def __init__(self, address=""):
        super().__init__()
        self.address = address

    def write(self, data):
        pass

    def is_behind(self):
        return False

    async def close(self):
        pass


class Exchange:
    def __init__(self, machine):
        self._machine = machine
        self._servers = []

    async def keep_a_server_running(self):
        while True:
            server, life = self._machine.start_for_calls(lambda _: asyncio.Event().wait())
            self._servers.append(server)
            await asyncio.wait([life])
            await asyncio.sleep(self._machine.chance.uniform(0, LONGEST_RESTART_SECONDS))

    def cut_every_line(self):
        for switchboard in self._machine.switchboards.values():
            for call in switchboard.calls.values():
                call.end()

    async def put_through(self, address, visit):
        """Returns when the call is over, however that came about."""

        async def answer(switchboard):
            await Call(switchboard, SilentLine(address)).run(visit)

        switchboards = self._machine.switchboards
        self._servers = [one for one in self._servers if not one.is_dead]
        server = self._machine.chance.choice([None, *self._servers])
        if server in switchboards:
            call = server.spawn(answer(switchboards[server]))
        else:
            _, call = self._machine.start_for_calls(answer)
        await asyncio.wait([call])
