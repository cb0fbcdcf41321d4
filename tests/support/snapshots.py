"""What a live call's screen would be on some other terminal."""

from contextlib import asynccontextmanager
from typing import NamedTuple
from unittest.mock import patch

from door.call.switchboard import Switchboard
from door.cli.serve import WaysIn
from door.limits import Gate
from door.lines.listener import Listener, bind
from door.term.cells import Canvas
from door.term.charsets import Charset
from door.term.display import Display
from door.term.painter import Painter
from door.term.transcript import Page
from door.view.cells import page as whole
from door.view.html import page as html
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
    """A server in this process, so that its calls can be looked into."""
    async with Switchboard.open(store) as switchboard:
        gate, (telnet, web) = Gate(store.settings), (bind("127.0.0.1", 0, "") for _ in range(2))
        ways = WaysIn(switchboard, gate)
        listeners = Listener(telnet, gate, ways.telnet()), Listener(web, gate, ways.web())
        greeting = f"Listening on here:{telnet.getsockname()[1]} http://here:{web.getsockname()[1]}"
        server = Server(site, None, greeting)
        server.switchboard = switchboard
        try:
            yield server
        finally:
            for listener in listeners:
                listener.stop_accepting()
            await switchboard.shut_down()


def snapshot(call, size, charset=Charset.UTF8):
    terminal, (columns, rows) = call.terminal, size
    view, canvas, page = call.viewer.showing, Canvas(columns - 1, rows), Page(columns - 1)
    planes, draw_panel = [], whole.draw_panel

    def note_panel(canvas, *rest):
        alone = Canvas(canvas.columns, canvas.rows)
        draw_panel(alone, *rest)
        draw_panel(canvas, *rest)
        planes.extend([canvas.layers[: -len(alone.layers)], alone.layers])

    with patch.object(whole, "draw_panel", note_panel):
        with patch.object(terminal, "display", Display(charset, False, columns - 1, rows)):
            view.draw_frame(canvas)
        with patch.object(terminal, "display", Display(charset, True, columns - 1, rows)):
            view.tell_frame(page)
    view.forget()
    banner = whole.top_line(call.switchboard.ticker.banner).picture(columns - 1)
    painter = Painter(charset, columns - 1, rows)
    if charset is Charset.PETSCII:
        caller = Commodore(None, size=size)
    else:
        caller = Caller(None, charset=charset, answers_probe=False, size=size)
    caller.feed(painter.clear() + painter.paint(banner, canvas))
    planes = planes or [list(canvas.layers)]
    planes[0].append((0, 0, banner))
    return Snapshot(caller, canvas, planes, [line for line, _ in page.lines])


def as_page(call):
    """The whole document, as a browser would have it. Its script makes no call."""
    board = call.switchboard
    screen = html.Scene(call.viewer.showing.source(), board.gallery).html()
    facts = {"base": "./", "origin": "", "title": "Groan & Zilch", "description": ""}
    banner = html.banner(board.ticker.banner)
    return html.document("page.html", kind="public", banner=banner, screen=screen, **facts)


async def show_page(tab, document):
    address = f"{tab.address}snapshot"
    await tab.page.route(
        address, lambda route: route.fulfill(body=document, content_type="text/html"), times=1
    )
    await tab.page.goto(address)
