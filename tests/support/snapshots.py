"""What a live call's screen would be on some other terminal."""

from contextlib import asynccontextmanager
from typing import NamedTuple
from unittest.mock import patch

from door.call.switchboard import Switchboard
from door.cli.ways_in import WaysIn
from door.limits import Gate
from door.lines.listener import Listener, bind
from door.sysop.menu import SysopMenu
from door.term.canvas import Canvas
from door.term.charsets import Charset
from door.term.display import Display
from door.term.painter import Painter
from door.term.transcript import Page
from door.ui import frame
from tests.support.caller import Caller
from tests.support.home_computers import Commodore
from tests.support.site import Server


class Snapshot(NamedTuple):
    caller: Caller  # Showing what was painted.
    canvas: Canvas
    planes: list[list]  # The screen's layers; and any panel's, which may cover them.
    plain: list[str]


@asynccontextmanager
async def serving(site, store):
    """A telnet server in this process, so that its calls can be looked into."""
    async with Switchboard.open(store) as switchboard:
        switchboard.sysop_menu = lambda call: SysopMenu(call).run()
        gate, listening = Gate(store.settings), bind("127.0.0.1", 0, "")
        listener = Listener(listening, gate, WaysIn(switchboard, gate).telnet())
        server = Server(site, None, f"Listening on here:{listening.getsockname()[1]}")
        server.switchboard = switchboard
        try:
            yield server
        finally:
            listener.stop_accepting()
            await switchboard.shut_down()


def snapshot(call, size, charset=Charset.UTF8):
    terminal, (columns, rows) = call.terminal, size
    view, canvas, page = terminal._view, Canvas(columns - 1, rows), Page(columns - 1)
    planes, draw_over = [], frame.draw_over

    def note_panel(canvas, *rest):
        alone = Canvas(canvas.columns, canvas.rows)
        draw_over(alone, *rest)
        planes.extend([list(canvas.layers), alone.layers])
        draw_over(canvas, *rest)

    with patch.object(frame, "draw_over", note_panel):
        with patch.object(terminal, "display", Display(charset, False, columns - 1, rows)):
            view.draw_frame(canvas)
        with patch.object(terminal, "display", Display(charset, True, columns - 1, rows)):
            view.tell_frame(page)
    banner = call.switchboard.ticker.banner.picture(columns - 1)
    painter = Painter(charset, columns - 1, rows)
    if charset is Charset.PETSCII:
        caller = Commodore(None, size=size)
    else:
        caller = Caller(None, charset=charset, answers_probe=False, size=size)
    caller.feed(painter.clear() + painter.paint(banner, canvas))
    planes = planes or [list(canvas.layers)]
    planes[0].append((0, 0, banner))
    return Snapshot(caller, canvas, planes, [line for line, _ in page.lines])
