"""Somebody who calls back whenever the line drops."""

import asyncio

from tests.support.caller import PASSWORD

MENU = r"Hall of Fame"


class Player:
    def __init__(self, name, nodes, *, is_plain=True):
        self.name = name
        self.is_plain = is_plain
        self.calls = 0
        self.has_settled_in = asyncio.Event()
        self.should_stop = False
        self.has_finished = asyncio.Event()
        self.caller = None
        self._nodes = nodes

    async def play(self):
        """On `self.caller`, setting `has_finished` some time after `should_stop`."""
        raise NotImplementedError

    async def keep_calling(self):
        while True:
            node = self._nodes[self.calls % len(self._nodes)]
            self.caller, process = await node.call(self.name, is_plain=self.is_plain)
            self.calls += 1
            try:
                await self._get_in(node)
                return await self.play()
            except AssertionError as error:
                if not (self.caller.has_ended and node.killed(process)):
                    raise AssertionError(f"{self.name} is stuck. {error}") from None
            finally:
                self.caller.hang_up()

    async def _get_in(self, node):
        is_new = not self.has_settled_in.is_set()
        if node.asks_for_a_handle:
            await self.caller.sees("Handle:")
            self.caller.press(f"{self.name}\r" + f"{PASSWORD}\r" * (2 if is_new else 1))
        if is_new:
            await self.caller.sees(MENU)
            if not self.is_plain:
                await self.caller.stop_animation()
            self.has_settled_in.set()
