"""A browser's visit: signed in by its cookie if it has one, and led back to where it was."""

from door.call.call import Call
from door.call.switchboard import Switchboard
from door.lines.web.line import PageLine
from door.players import sessions
from door.players.accounts import Accounts
from door.players.sessions import BrowserTab, Session
from door.ui.login import Login
from door.ui.trail import Trail


class PageCall(Call):
    line: PageLine
    _session: Session | None = None

    def __init__(self, switchboard: Switchboard, line: PageLine, accounts: Accounts) -> None:
        super().__init__(switchboard, line)
        self._accounts = self.accounts = accounts

    async def visit(self) -> None:
        session = self._session = await self._by_cookie() or await self._by_password()
        self.line.tell(player=self.player.name)

        def keep(trail: str) -> None:
            self.store.post(sessions.keep_trail, session.id, self.id, trail)

        self.trail = Trail(keep, session.trail) if self.line.hello.is_returning else Trail(keep)
        try:
            await self.trail.lead_back(self)
        finally:
            self.trail = None  # Its screens refer back to this call.

    async def let_go(self, farewell: str) -> None:
        """The page calls back by itself unless it is told that this was meant."""
        self.line.is_restarting = self.switchboard.is_closing
        if not (self.line.is_restarting or self.line.was_cut):
            self.line.tell(farewell=farewell)
            if self._session:
                self.store.post(sessions.dismiss, self._session.id, self.id, farewell)
        await super().let_go(farewell)

    @property
    def _tab(self) -> BrowserTab:
        return BrowserTab(self.line.hello.origin, self.line.hello.tab, self.id)

    async def _by_cookie(self) -> Session | None:
        hello = self.line.hello
        if not hello.cookie:
            return None
        session = await self.store.write(
            sessions.resume, hello.cookie, self._tab, is_unasked=hello.is_unasked
        )
        if session:
            await self.sign_on(session.player)
        return session

    async def _by_password(self) -> Session:
        self.line.tell(player="")
        await Login(self, self._accounts, "").run()
        session_id, ticket = await self.store.write(sessions.begin, self.player, self._tab)
        self.line.tell(ticket=ticket)
        return Session(session_id, self.player, "[]")
