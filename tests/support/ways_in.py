"""Callers by browser, SSH and RLogin."""

import os
import re
from contextlib import asynccontextmanager

from tests.support.caller import PATIENCE_SECONDS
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


class Tab:
    """The game's page. `sees` reads xterm.js's own buffer."""

    SCREEN = """Array.from({length: 24}, (_, y) => terminal.buffer.active
        .getLine(terminal.buffer.active.baseY + y).translateToString(true)).join("\\n")"""

    @classmethod
    async def open(cls, browser, server, **device):
        tab = cls()
        tab.page = await (await browser.new_context(**device)).new_page()
        tab.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        tab.complaints, tab.requests = [], []
        tab.page.on("pageerror", tab.complaints.append)
        tab.page.on("console", lambda said: said.type == "error" and tab.complaints.append(said))
        tab.page.on("request", lambda request: tab.requests.append(request.url))
        tab.address = f"http://127.0.0.1:{server.port_for('web')}/"
        await tab.page.goto(tab.address)
        return tab

    async def sees(self, pattern):
        matches = f"pattern => new RegExp(pattern).test({self.SCREEN})"
        await self.page.evaluate(
            f"""pattern => new Promise((resolve, reject) => {{
                const look = () => ({matches})(pattern) && resolve();
                terminal.onWriteParsed(look);
                look();
                setTimeout(() => reject(pattern + "\\n" + {self.SCREEN}), {PATIENCE_SECONDS}000);
            }})""",
            pattern,
        )

    async def does(self, keys, pattern):
        await self.page.keyboard.type(keys)
        await self.sees(pattern)

    async def middle_of_cell(self, x, y):
        box = await self.page.locator(".xterm-screen").bounding_box()
        columns = await self.page.evaluate("terminal.cols")
        return box["x"] + (x + 0.5) * box["width"] / columns, box["y"] + (y + 0.5) * box[
            "height"
        ] / 24
