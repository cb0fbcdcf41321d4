"""A caller in the test's own process, who presses keys and reads nodes. There is no line."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager
from functools import partial

from door.call.call import Call
from door.players.players import Identity, Kind
from door.screens.main_menu import visit_as
from door.view.frame import Listed, Typed
from door.view.lines import Telling
from door.view.text import words
from door.view.viewer import Viewer
from tests.simulation.exchange import SilentLine
from tests.support.site import eventually


class Pilot(Viewer):
    last_key_time = property(lambda self: asyncio.get_running_loop().time())

    def __init__(self):
        self.keys, self.source = deque(), None
        self._has_keys, self.is_idle = asyncio.Event(), asyncio.Event()

    # As a viewer

    def show(self, source):
        self.source = source

    def refresh(self):
        pass

    def show_banner(self):
        pass

    def ring(self):
        pass

    def take_key(self):
        return self.keys.popleft() if self.keys else None

    async def wait(self, seconds=None):
        self._has_keys.clear()
        self.is_idle.set()
        await self._has_keys.wait()

    def wake(self):
        self._has_keys.set()

    async def close(self, farewell, *, is_news):
        self.has_ended = True
        self.is_idle.set()

    # As a caller

    async def press(self, *keys):
        """Returns when the screen has done all that they ask."""
        self.keys.extend(keys)
        self.is_idle.clear()
        self._has_keys.set()
        await self.is_idle.wait()
        return self

    async def enters(self, text):
        return await self.press(Typed(text))

    async def goes_to(self, address):
        return await self.press(f"/{address}")

    async def hangs_up(self):
        self.call.end()
        await self.call.over

    async def comes_to_see(self, text):
        """For what somebody else does."""
        await eventually(lambda: text in self.text, repr(text))

    @property
    def frame(self):
        return self.source()

    @property
    def offered(self):
        return [one.name for one in self.frame.bindings if one.listed is Listed.ALWAYS]

    @property
    def text(self):
        frame = self.frame
        shown = [*frame.nodes, *(frame.panel.nodes if frame.panel else ())]
        told = (line.words for line in Telling(999, frame.bindings).of(shown))
        return "\n".join([*told, frame.notice, frame.question, words(frame.tip)])

    def node(self, kind):
        """The first of that kind, however deep."""

        def within(part):
            if isinstance(part, kind):
                yield part
            elif isinstance(part, list | tuple):
                for inner in part:
                    yield from within(inner)

        return next(within([self.frame.panel, self.frame.nodes]))


class _PilotedCall(Call):
    def make_viewer(self):
        return Pilot()


@asynccontextmanager
async def piloting(switchboard):
    """Gives a function that puts a caller through by name."""
    calls = []

    async def put_through(name):
        made = asyncio.Future()

        async def answer():
            made.set_result(call := _PilotedCall(switchboard, SilentLine()))
            await call.run(partial(visit_as, Identity(Kind.BBS, name, "Test BBS")))

        calls.append(asyncio.create_task(answer()))
        pilot = (await made).viewer
        pilot.call = made.result()
        await pilot.is_idle.wait()
        return pilot

    try:
        yield put_through
    finally:
        await switchboard.shut_down()
        await asyncio.gather(*calls)
