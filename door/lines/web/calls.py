"""A browser's call, signed in by its cookie; and a look at a public screen, with no call at all."""

from typing import NamedTuple

from door.call.call import Call
from door.call.switchboard import Switchboard
from door.errors import Refusal
from door.lines.web.line import PageLine
from door.players import sessions
from door.players.accounts import Accounts
from door.players.players import Options, Player
from door.players.sessions import BrowserTab
from door.reasons import Reason
from door.screens import main_menu
from door.screens.screen import open_screen
from door.term.line import Line
from door.view.frame import Frame
from door.view.html.viewer import PageViewer
from door.view.viewer import Viewer

NOBODY = Player(0, "", Options(), None, False, False, False, False)


class Hello(NamedTuple):
    """What the game's own page says as it calls."""

    origin: str
    cookie: str
    tab: str
    address: str  # Empty on a first visit to the front page.
    is_unasked: bool  # The page called by itself, and nobody pressed anything.


class PageCall(Call):
    line: PageLine

    def make_viewer(self) -> Viewer:
        board, line = self.switchboard, self.line
        viewer = PageViewer(line, board.gallery, board.ticker.latest, self.on_line_end)
        line.on_message, line.on_end = viewer.hear, viewer.hear_of_the_end
        return viewer

    async def visit(self, accounts: Accounts, hello: Hello) -> None:
        self.accounts = accounts
        await accounts.require_welcome(self.line.address)
        tab = BrowserTab(hello.origin, hello.tab, self.id)
        session = await self.store.write(
            sessions.resume, hello.cookie, tab, is_unasked=hello.is_unasked
        )
        if session is None:
            raise Refusal(Reason.SIGNED_OUT)
        self.session_id = session.id
        await self.sign_on(session.player)
        await main_menu.begin(self, address=hello.address)

    async def let_go(self, farewell: str) -> None:
        """The page calls back by itself unless it is told that this was meant."""
        line = self.line
        line.is_restarting = self.switchboard.is_closing
        if not (line.is_restarting or line.was_cut):
            line.tell(farewell=farewell, signedOut=farewell == Reason.SIGNED_OUT)
            if self.session_id:
                self.store.post(sessions.dismiss, self.session_id, self.id, farewell)
        await super().let_go(farewell)
        line.detach()
        await line.close()


class _NoLine(Line):
    def write(self, data: bytes) -> None:
        pass

    def tell(self, **news: object) -> None:
        pass

    def is_behind(self) -> bool:
        return False

    async def close(self) -> None:
        pass


class Onlooker(Call):
    """A call that is never connected. It sees what a player with no games or friends would."""

    line: _NoLine
    player = NOBODY

    def __init__(self, switchboard: Switchboard) -> None:
        super().__init__(switchboard, _NoLine())

    def make_viewer(self) -> Viewer:
        board = self.switchboard
        return PageViewer(self.line, board.gallery, board.ticker.latest, self.end)

    async def look_at(self, address: str) -> Frame:
        screen = await open_screen(self, address)
        await screen.load()
        return screen.frame()
