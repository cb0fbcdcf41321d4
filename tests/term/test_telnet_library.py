"""Workarounds in lines/telnet.py that no caller can see. The rest are in calls/test_telnet.py."""

import asyncio
import gc
import socket

import pytest
from telnetlib3 import BaseServer, TelnetWriter

from door.lines import telnet
from tests.support.caller import terminal_type, window_size
from tests.support.site import eventually


def library_objects():
    return sum(issubclass(type(found), BaseServer | TelnetWriter) for found in gc.get_objects())


@pytest.mark.parametrize("who_hangs_up", ["the caller", "the door"])
async def test_an_ended_call_is_freed_without_the_garbage_collector(who_hangs_up):
    gc.collect()
    gc.disable()
    try:
        before = library_objects()
        near, far = socket.socketpair()
        with far:
            line = await telnet.answer(near)
            far.sendall(terminal_type("xterm") + window_size(80, 24))
            await eventually(lambda: line.size == (80, 24))
            assert library_objects() == before + 2
            if who_hangs_up == "the caller":
                far.close()
            else:
                await line.close()
            await eventually(lambda: library_objects() == before, patience=5)
    finally:
        gc.enable()


async def test_a_call_that_is_over_before_our_offers_raises_nothing():
    loop, errors = asyncio.get_running_loop(), []
    loop.set_exception_handler(lambda _, context: errors.append(context))
    near, far = socket.socketpair()
    far.close()
    line = await telnet.answer(near)
    await eventually(lambda: not line.admit(0))
    await line.close()
    assert not errors
