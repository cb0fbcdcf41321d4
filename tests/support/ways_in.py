"""Callers by browser, SSH and RLogin."""

import asyncio
import html
import json
import os
import re
import time
import urllib.request
from contextlib import asynccontextmanager, closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.support.caller import PASSWORD, PATIENCE_SECONDS, Caller
from tests.support.site import program

FORM = "application/x-www-form-urlencoded"
ALL_WAYS = ("--web-port", 0, "--ssh-port", 0, "--rlogin-port", 0)
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
PHONE = {
    "viewport": {"width": 390, "height": 750},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}


async def add_board(site, tag):
    return re.search(r"Secret: (\w+)", await site.output("board", "add", tag))[1]


async def by_rlogin(server, secret, user, terminal="ansi/38400", **options):
    greeting = f"\0{secret}\0{user}\0{terminal}\0".encode("cp437")
    return await server.call(first=greeting, port=server.port_for("rlogin"), **options)


def web_page(server, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{server.port_for('web')}{path}") as answer:
        return answer.read().decode()


class PageCaller(Caller):
    """Reads what the game's own page is sent, with no browser. Each character is a key."""

    def __init__(self, socket):
        super().__init__(None)
        self._socket, self._sending, self.lines, self.told = socket, [], [], {}
        self.pump, self.hang_up = asyncio.create_task(self._pump()), socket.transport.abort

    @property
    def text(self):
        shown = " ".join([self.told.get("banner", ""), *self.lines, self.told.get("farewell", "")])
        return html.unescape(" ".join(re.sub(r"<[^>]*>", " ", shown).split()))

    def tell(self, **message):
        self._sending.append(asyncio.create_task(self._socket.send(json.dumps(message))))

    def press(self, keys):
        for key in keys:
            self.tell(key={"\r": "Enter"}.get(key, key.upper()))

    async def _pump(self):
        from websockets import ConnectionClosed

        with suppress(ConnectionClosed):
            async for message in self._socket:
                self.raw += message.encode()
                self.told |= (news := json.loads(message))
                spliced = (
                    [one] if isinstance(one, str) else self.lines[one[0] : sum(one)]
                    for one in news.get("html", [(0, len(self.lines))])
                )
                self.lines = [line for some in spliced for line in some]
                self._changed.set()
        self.has_ended = True
        self._changed.set()


async def by_page(server, cookie, at=""):
    """As the game's own page calls; after a reload, `at` the address that it was showing."""
    from websockets.asyncio.client import connect

    address = f"ws://127.0.0.1:{server.port_for('web')}/ws?tab=1&at={at}"
    socket = await connect(address, proxy=None, additional_headers={"Cookie": f"dicedoor={cookie}"})
    caller = PageCaller(socket)
    caller.cookie = cookie
    server.site.callers.append(caller)
    return caller


async def signed_in_page(server, handle):
    """A new player, with the `cookie` of their browser."""
    form = urlencode({"username": handle, "password": PASSWORD, "action": "Sign up"})
    with closing(HTTPConnection("127.0.0.1", server.port_for("web"))) as connection:
        connection.request("POST", "/session", form, {"Content-Type": FORM})
        cookie = re.search(r"dicedoor=([^;]+)", connection.getresponse().headers["Set-Cookie"])[1]
    caller = await by_page(server, cookie)
    await caller.sees("Who's on")
    return caller


def ssh_command(server, handle, *options):
    settings = (
        "StrictHostKeyChecking=accept-new",
        f"UserKnownHostsFile={server.site.directory / 'known_hosts'}",
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
    )
    flags = [f"-o{setting}" for setting in settings]
    port = str(server.port_for("ssh"))
    return [program("ssh"), "-F", "none", "-p", port, *flags, *options, "-l", handle, "127.0.0.1"]


async def by_ssh(server, handle, *options):
    command, env = ssh_command(server, handle, *options), {**os.environ, "TERM": "xterm"}
    return await server.site.on_pty(command, charset="utf-8", env=env)


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright  # The Wine run does without it.

    path = program("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        try:
            yield browser
        finally:
            await browser.close()


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


class Tab:
    """The game's page, in a browser."""

    @classmethod
    async def open(cls, browser, server, *, port=None, **device):
        address = f"http://127.0.0.1:{port or server.port_for('web')}/"
        return await cls._in(await browser.new_context(**device), address, "has_touch" in device)

    async def another(self):
        """In the same browser, and so with the same cookies."""
        return await self._in(self.page.context, self.address, self.is_touched)

    @classmethod
    async def _in(cls, context, address, is_touched):
        tab = cls()
        tab.page, tab.address, tab.is_touched = await context.new_page(), address, is_touched
        tab.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        tab.complaints, tab.requests, tab.sockets = [], [], []
        tab.page.on("pageerror", lambda error: tab.complaints.append(error))
        tab.page.on("console", lambda said: said.type == "error" and tab.complaints.append(said))
        tab.page.on("request", lambda request: tab.requests.append(request.url))
        tab.page.on("websocket", lambda socket: tab.sockets.append(socket.url))
        await tab.page.goto(address)
        return tab

    async def sees(self, pattern):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(pattern, shown := await self.text())):
            assert time.monotonic() < give_up, f"Never saw {pattern!r}:\n{shown}"
            await asyncio.sleep(0.02)
        return found

    async def text(self):
        return " ".join((await self.page.locator("body").inner_text()).split())

    async def until(self, expression):
        """Not by `wait_for_function`, which the page's policy on scripts forbids."""
        await self.page.evaluate(
            f"""() => new Promise((resolve, reject) => {{
                const look = () => ({expression}) ? resolve() : setTimeout(look, 20);
                look();
                setTimeout(() => reject({expression!r}), {PATIENCE_SECONDS}000);
            }})"""
        )

    async def says(self, words):
        await self.page.get_by_role("alert").filter(has_text=words).wait_for()

    async def does(self, keys, pattern):
        await self.page.keyboard.type(keys)
        await self.sees(pattern)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def presses(self, *names):
        for name in names:
            await self.button(name).wait_for()
            await self.settles()
            await (self.button(name).tap() if self.is_touched else self.button(name).click())

    async def settles(self):
        """Until a tap can no longer be taken for one that was meant for the screen before."""
        await self.until("!document.body.dataset.settling")

    async def answers(self, prompt, text):
        await self.page.get_by_label(prompt, exact=True).fill(text)
        await self.presses("Send")

    async def submits(self, action, handle, password=PASSWORD):
        await self.page.get_by_label("Handle").fill(handle)
        await self.page.get_by_label("Password").fill(password)
        async with self.page.expect_navigation():
            await self.presses(action)

    async def sign_up(self, handle, password=PASSWORD):
        await self.submits("Sign up", handle, password)
        await self.sees("Who's on")
        return self
