"""Callers by browser, SSH and RLogin."""

import asyncio
import json
import os
import re
import urllib.request
from contextlib import asynccontextmanager, suppress

from tests.support.caller import PASSWORD, PATIENCE_SECONDS, Caller
from tests.support.site import program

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


async def by_page(server, cookie=""):
    """As the game's own page calls, and with a cookie as it does after a reload."""
    from websockets import ConnectionClosed
    from websockets.asyncio.client import connect

    address = f"ws://127.0.0.1:{server.port_for('web')}/ws?tab=1&size=80x25&returning=1"
    socket = await connect(address, proxy=None, additional_headers={"Cookie": f"dicedoor={cookie}"})
    sending = []
    caller = Caller(
        lambda data: sending.append(asyncio.create_task(socket.send(data))), charset="utf-8"
    )
    caller.told = {}

    async def pump():
        with suppress(ConnectionClosed):
            async for message in socket:
                if isinstance(message, str):
                    caller.told |= json.loads(message)
                elif message:
                    caller.feed(message)
        caller.feed(b"")

    caller.pump, caller.hang_up = asyncio.create_task(pump()), socket.transport.abort
    server.site.callers.append(caller)
    return caller


async def signed_in_page(server, handle):
    """A new player, with the `cookie` of their browser."""
    caller = await (await by_page(server)).sign_up(handle)
    request = urllib.request.Request(
        f"http://127.0.0.1:{server.port_for('web')}/session", caller.told["ticket"].encode()
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        caller.cookie = re.search(r"dicedoor=([^;]+)", answer.headers["Set-Cookie"])[1]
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
    """The game's page. `sees` reads xterm.js's own buffer."""

    SCREEN = """Array.from({length: terminal.rows}, (_, y) => terminal.buffer.active
        .getLine(terminal.buffer.active.baseY + y).translateToString(true)).join("\\n")"""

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
        """Returns what matched, and then its groups."""
        return await self.page.evaluate(
            f"""pattern => new Promise((resolve, reject) => {{
                const look = () => {{
                    const found = new RegExp(pattern).exec({self.SCREEN});
                    if (found) resolve([...found]), watch.dispose();
                }};
                const watch = terminal.onWriteParsed(look);
                look();
                setTimeout(() => reject(pattern + "\\n" + {self.SCREEN}), {PATIENCE_SECONDS}000);
            }})""",
            pattern,
        )

    async def text(self):
        return await self.page.evaluate(self.SCREEN)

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
            await (self.button(name).tap() if self.is_touched else self.button(name).click())

    async def answers(self, prompt, text):
        await self.page.get_by_label(prompt, exact=True).fill(text)
        await self.presses("Send")

    async def sign_up(self, handle, password=PASSWORD):
        await self.answers("Handle:", handle)
        await self.answers("Choose a password:", password)
        async with self.page.expect_response("**/session"):
            await self.answers("Repeat password:", password)
        await self.sees("Who's on")
        return self

    async def middle_of_cell(self, x, y):
        box = await self.page.locator(".xterm-screen").bounding_box()
        columns, rows = await self.page.evaluate("[terminal.cols, terminal.rows]")
        across, down = (x + 0.5) / columns, (y + 0.5) / rows
        return box["x"] + across * box["width"], box["y"] + down * box["height"]
