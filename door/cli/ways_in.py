"""Joining each of a server's listeners to the same screens, accounts and limits."""

import asyncio
import logging
import socket
from functools import partial

from door.call.call import Call
from door.call.switchboard import Switchboard
from door.call.visit import visit_as
from door.errors import DoorError, Refusal
from door.limits import Gate
from door.lines import rlogin, telnet
from door.lines.listener import Way
from door.lines.transport import streams
from door.players.accounts import Accounts
from door.players.players import Player
from door.scores import league
from door.term.line import Line
from door.ui.login import visit_with_login

GREETING_SECONDS = 10

log = logging.getLogger(__name__)


class WaysIn:
    def __init__(self, switchboard: Switchboard, gate: Gate) -> None:
        self._switchboard = switchboard
        self._store = switchboard.store
        self._gate = gate
        self._accounts = Accounts(self._store, gate)

    def telnet(self) -> Way:
        return Way(self._answer_telnet)

    def rlogin(self) -> Way:
        return Way(self._answer_rlogin, rlogin.refusal)

    def web(self) -> Way:
        from door.lines.web import messages, site
        from door.sysop import score_page

        pages = {
            "/scores": site.LivePage(score_page.as_html, messages.HTML),
            "/scores.json": site.LivePage(score_page.as_json, messages.JSON),
        }
        web = site.Site(self._switchboard, self._gate, self._accounts, pages)
        return Way(web.answer, messages.refusal)

    def ssh(self) -> Way:
        try:
            from door.lines import ssh
        except ModuleNotFoundError as error:
            raise DoorError(
                "SSH needs the extra dicedoor[ssh]. In the project's folder: pip install '.[ssh]'"
            ) from error
        store = self._store
        server = ssh.Server(store.data_dir, store.settings, self._accounts, self._host)
        return Way(server.answer, ssh.refusal)

    async def _host(self, line: Line, handle: str = "", proved: Player | None = None) -> None:
        visit = partial(visit_with_login, self._accounts, handle=handle, proved=proved)
        await Call(self._switchboard, line).run(visit)

    async def _answer_telnet(self, connection: socket.socket, address: str) -> None:
        line = await telnet.answer(connection)
        line.address = address
        await self._host(line)

    async def _answer_rlogin(self, connection: socket.socket, address: str) -> None:
        patience = min(GREETING_SECONDS, self._store.settings.login_seconds)
        async with streams(connection, rlogin.LONGEST_FIELD) as (reader, writer):
            greeting = None
            try:
                async with asyncio.timeout(patience):
                    greeting = await rlogin.read_greeting(reader)
                with self._gate.guess(address):
                    identity = await self._store.read(
                        league.identify, greeting.secret, greeting.user
                    )
            except (Refusal, TimeoutError) as refusal:
                # No field is logged: a misconfigured board may have put the secret in any of them.
                log.info("RLogin from %s: %s", address, str(refusal) or "too slow")
                if greeting:
                    await rlogin.refuse(reader, writer, str(refusal))
                else:  # It is no board, so there is no caller to wait for.
                    writer.write(rlogin.refusal(str(refusal) or "That took too long."))
                return
            line = rlogin.RloginLine(reader, writer)
            line.address, line.terminal_type = address, greeting.terminal.partition("/")[0]
            await Call(self._switchboard, line).run(partial(visit_as, identity, game=greeting.game))
