"""`dicedoor play`: one caller, at this terminal."""

from argparse import Namespace
from functools import partial

from door.call.call import Call
from door.limits import Gate
from door.lines.inherited import ConsoleLine
from door.players.accounts import Accounts
from door.screens.login import visit_with_login
from door.sysop import wiring


async def run(args: Namespace) -> None:
    async with wiring.open_for_calls(args) as switchboard:
        store = switchboard.store
        call = Call(switchboard, ConsoleLine())
        wiring.on_stop_signal(call.end)
        await call.run(partial(visit_with_login, Accounts(store, Gate(store.settings))))
