"""What is at each address: a screen, the scores, a file, the sign-in form, or a WebSocket."""

import asyncio
import mimetypes
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import cache, partial
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from aiohttp import hdrs, web

from door import routes
from door.call.call import Call
from door.call.switchboard import Switchboard
from door.errors import Refusal
from door.limits import Gate, is_listed
from door.lines.web.calls import Hello, Onlooker, PageCall
from door.lines.web.connection import WebConnection, as_any_server
from door.lines.web.line import PageLine, WebLine
from door.players import accounts, handles, presence, sessions
from door.players.accounts import Accounts
from door.players.players import Player
from door.reasons import Reason
from door.screens.login import visit_with_login
from door.screens.screen import HOME, is_an_address
from door.store.transaction import Transaction
from door.text import folded
from door.view.art import pieces
from door.view.html import page, pictures

COOKIE = "dicedoor"
LARGEST_FORM_BYTES = LARGEST_MESSAGE_BYTES = 4096
LONGEST_TAB_ID = 40
MOST_ONLOOKERS_WAITING = 8
TITLE = "Groan & Zilch"
DESCRIPTION = "Two dice games, and one Jackpot for everybody. Play in your browser."
STATIC = Path(__file__).with_name("static")
ALIASES = {"favicon.ico": "icon-192.png", "apple-touch-icon.png": "icon-192.png"}
MOVED = {"/scores/": "../scores", "/index.html": "./"}  # Relative, to hold under a proxy's prefix.
NO_SUCH_PAGE = "There is no such page.\n"
NOT_OUR_PAGE = "That page may not open the game. Behind a proxy, set web_origins.\n"
INVITED = "You are invited to a game. Sign in, or sign up, to take your seat."
UNKNOWN_HANDLE = "Nobody has that handle. To make it yours, give a password and press Sign up."
KNOWN_HANDLE = "Somebody has that handle. If it is you, press Sign in."

mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text.
mimetypes.add_type("application/manifest+json", ".webmanifest")


class Scores(NamedTuple):
    """What makes the scores page and its JSON. Each function is given the URL's query."""

    contents: Callable[[Transaction, dict[str, str]], dict[str, object] | None]
    as_json: Callable[[Transaction, dict[str, str]], str]


class Site:
    def __init__(
        self, switchboard: Switchboard, gate: Gate, known: Accounts, scores: Scores
    ) -> None:
        self._switchboard, self._store = switchboard, switchboard.store
        self._gate, self._accounts, self._scores = gate, known, scores
        self._looking = asyncio.Lock()  # A review is slow to work out, and anybody may ask.
        self._onlookers = 0

    def application(self) -> web.Application:
        site = web.Application(middlewares=[as_any_server], client_max_size=LARGEST_FORM_BYTES)
        names = [*(path.name for path in STATIC.iterdir()), *ALIASES]
        site.add_routes(
            [
                *(web.get(f"/{name}", _file) for name in names),
                *(web.get(path, _moved) for path in MOVED),
                web.get("/art/{name}.svg", self._art),
                web.get("/scores", self._score_page),
                web.get("/scores.json", self._score_data),
                web.get("/healthz", self._health),
                web.get("/ws", self._socket, allow_head=False),
                web.post("/session", self._sign_in),
                web.delete("/session", self._sign_out),
                web.get("/session", _to_the_front),
                web.get("/{address:.*}", self._screen),
            ]
        )
        return site

    # Pages

    def _page(self, request: web.Request, template: str, **context: object) -> web.Response:
        settings, board = self._store.settings, self._switchboard
        listed = settings.web_origins
        usual = {
            "title": TITLE,
            "description": DESCRIPTION,
            "base": "../" * (request.path.count("/") - 1) or "./",
            "origin": listed[0].rstrip("/") if listed else f"http://{request.host}",
            "board": settings.board_name,
            "banner": page.banner(board.ticker.banner),
            "gallery": board.gallery,
        }
        html = page.document(template, **usual | context)
        return web.Response(text=html, content_type="text/html")

    async def _screen(self, request: web.Request) -> web.Response:
        """A public screen, or the sign-in form. If signed in, either's script opens a call."""
        address = request.path
        if not is_an_address(self._switchboard.routes, address):
            raise web.HTTPNotFound(text=NO_SUCH_PAGE)
        if address.startswith(routes.PUBLIC) and (public := await self._public(request)):
            return public
        token = request.cookies.get(COOKIE, "")
        is_signed_in = bool(token and await self._store.read_apart(sessions.find, token, ""))
        form = self._form(request, address, is_signed_in=is_signed_in)
        if address.startswith(routes.PUBLIC) and not is_signed_in:
            form = self._form(request, address, mistake=Reason.NO_SUCH_RECORD)
            form.set_status(web.HTTPNotFound.status_code)
        return form

    async def _public(self, request: web.Request) -> web.Response | None:
        if self._onlookers >= MOST_ONLOOKERS_WAITING:
            raise Refusal(Reason.BUSY)
        self._onlookers += 1
        try:
            async with self._looking:
                frame = await Onlooker(self._switchboard).look_at(request.path)
        except Refusal:
            return None
        finally:
            self._onlookers -= 1
        return self._page(
            request,
            "page.html",
            kind="public",
            title=f"{frame.title} - {TITLE}",
            description=frame.share.text if frame.share else DESCRIPTION,
            screen=page.Scene(frame, self._switchboard.gallery, is_live=False).html(),
        )

    async def _score_page(self, request: web.Request) -> web.Response:
        contents = await self._store.read_apart(self._scores.contents, dict(request.query))
        if contents is None:
            raise web.HTTPNotFound(text=NO_SUCH_PAGE)
        pot = f"The Jackpot stands at {self._switchboard.ticker.banner.pot}."
        title = f"{TITLE}: high scores"
        return self._page(
            request, "scores.html", kind="scores", title=title, description=pot, **contents
        )

    async def _score_data(self, request: web.Request) -> web.Response:
        data = await self._store.read_apart(self._scores.as_json, dict(request.query))
        return web.json_response(text=data)

    async def _health(self, request: web.Request) -> web.Response:
        await self._store.read_apart(presence.count)
        return web.Response(text="OK\n")

    async def _art(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in (piece.file for piece in pieces().values()):
            raise web.HTTPNotFound(text=NO_SUCH_PAGE)
        drawn = pictures.as_svg(self._switchboard.gallery.sheet(name))
        kept = {"Cache-Control": "max-age=600"}
        return web.Response(text=str(drawn), content_type="image/svg+xml", headers=kept)

    # Signing in and out

    def _form(self, request: web.Request, wanted: str, **context: object) -> web.Response:
        blank = {
            "kind": "signed in" if context.get("is_signed_in") else "form",
            "next": wanted,
            "invitation": INVITED if wanted.startswith("/join/") else "",
            "may_sign_up": self._store.settings.signup,
            "is_signed_in": False,
            "is_new": False,
            "handle": "",
            "mistake": "",
        }
        return self._page(request, "sign_in.html", **blank | context)

    async def _sign_in(self, request: web.Request) -> web.Response:
        origin, address = self._origin_of(request), self._address_of(request)
        try:
            form = {key: str(given) for key, given in (await request.post()).items()}
        except (ValueError, LookupError) as error:
            raise web.HTTPBadRequest(text="That is not the sign-in form.\n") from error
        typed, wanted = form.get("username", ""), form.get("next", "")
        wanted = wanted if is_an_address(self._switchboard.routes, wanted) else HOME
        is_new = form.get("action") == "Sign up"
        try:
            await self._accounts.require_welcome(address)
            player = await self._player(typed, form.get("password", ""), address, is_new=is_new)
            token = await self._store.write(sessions.begin, player, origin)
        except Refusal as refusal:
            is_new = {UNKNOWN_HANDLE: True, KNOWN_HANDLE: False}.get(str(refusal), is_new)
            return self._form(request, wanted, handle=typed, mistake=str(refusal), is_new=is_new)
        location = {"Location": f".{wanted}"}
        reply = web.Response(status=web.HTTPSeeOther.status_code, headers=location)
        return _with_cookie(reply, origin, token, sessions.SESSION_SECONDS)

    async def _player(self, typed: str, password: str, address: str, *, is_new: bool) -> Player:
        handle = handles.checked(typed)
        if player := await self._accounts.find(handle):
            if is_new:
                raise Refusal(KNOWN_HANDLE)
            await self._accounts.verify(player, password, address)
            if player.is_banned:
                raise Refusal(Reason.BANNED)
            return player
        await self._accounts.require_available(handle)
        if not is_new:
            raise Refusal(UNKNOWN_HANDLE)
        if folded(accounts.checked_password(password)) == folded(handle):
            raise Refusal("Your password cannot be your handle.")
        return await self._accounts.sign_up(handle, password, address)

    async def _sign_out(self, request: web.Request) -> web.Response:
        origin, token = self._origin_of(request), request.cookies.get(COOKIE, "")
        if session_id := await self._store.read(sessions.find, token, origin):
            await self._store.write(sessions.end, session_id)
        return _with_cookie(web.Response(status=web.HTTPNoContent.status_code), origin, "", 0)

    # Calls

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        origin, address = self._origin_of(request), self._address_of(request)
        connection = WebConnection.of(request)
        socket = web.WebSocketResponse(max_msg_size=LARGEST_MESSAGE_BYTES + 1, compress=False)
        if not socket.can_prepare(request):
            raise web.HTTPUpgradeRequired(text="That is no WebSocket.\n")
        is_forwarded = address != connection.address
        with self._gate.connection_from(address) if is_forwarded else nullcontext():
            await socket.prepare(request)
            connection.allow(None)
            call, visit = self._call(request, connection, socket)
            call.line.address, call.line.is_private = address, origin.startswith("https://")
            await call.run(visit)
        return socket

    def _call(
        self, request: web.Request, connection: WebConnection, socket: web.WebSocketResponse
    ) -> tuple[Call, Callable[[Call], Awaitable[None]]]:
        query = request.query
        if "tab" not in query:
            terminal = Call(self._switchboard, WebLine(connection, socket))
            return terminal, partial(visit_with_login, self._accounts)
        hello = Hello(
            self._origin_of(request),
            request.cookies.get(COOKIE, ""),
            query["tab"][:LONGEST_TAB_ID],
            query.get("at", ""),
            is_unasked="unasked" in query,
        )
        call = PageCall(self._switchboard, PageLine(connection, socket))
        return call, lambda _: call.visit(self._accounts, hello)

    def _origin_of(self, request: web.Request) -> str:
        """A browser always says which page is asking. Other programs need not."""
        origin = request.headers.get(hdrs.ORIGIN, "").lower()
        listed = [allowed.rstrip("/").lower() for allowed in self._store.settings.web_origins]
        is_ours = origin.partition("://")[2] == (request.headers.get(hdrs.HOST, "").lower() or None)
        if origin and not (origin in listed or is_ours):
            raise web.HTTPForbidden(text=NOT_OUR_PAGE)
        return origin

    def _address_of(self, request: web.Request) -> str:
        """Only a listed proxy is believed, and only in the part of the header that it wrote."""
        peer = WebConnection.of(request).address
        if is_listed(peer, self._store.settings.web_proxies):
            forwarded = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ()))
            with suppress(ValueError):
                return str(ip_address(forwarded.split(",")[-1].strip()))
        return peer


def _with_cookie(reply: web.Response, origin: str, token: str, seconds: int) -> web.Response:
    """The cookie has no path, so it applies to this folder under any prefix that a proxy adds."""
    is_secure = origin.startswith("https://")
    reply.set_cookie(
        COOKIE, token, max_age=seconds, path="", httponly=True, samesite="Strict", secure=is_secure
    )
    reply.headers["Cache-Control"] = "no-store"
    return reply


@cache
def _read_static(name: str) -> bytes:
    return (STATIC / name).read_bytes()


async def _file(request: web.Request) -> web.Response:
    name = ALIASES.get(request.url.name, request.url.name)
    return web.Response(body=_read_static(name), content_type=mimetypes.guess_type(name)[0])


async def _moved(request: web.Request) -> web.Response:
    query = request.url.raw_query_string
    raise web.HTTPMovedPermanently(MOVED[request.path] + (f"?{query}" if query else ""))


async def _to_the_front(request: web.Request) -> web.Response:
    raise web.HTTPSeeOther("./")
