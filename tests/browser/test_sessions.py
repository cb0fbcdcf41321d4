"""Staying signed in, and all that ends it."""

import asyncio
import hashlib
import time

import pytest

from tests.support.ways_in import Tab


async def test_the_cookie_signs_in_and_is_kept_from_scripts_and_from_the_file(
    site, server, browser
):
    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    [cookie] = await tab.page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["secure"]) == (True, "Strict", False)
    assert 29 < (cookie["expires"] - time.time()) / 86400 < 31
    assert await tab.page.evaluate("document.cookie") == ""
    hashed = hashlib.sha256(cookie["value"].encode()).hexdigest()
    assert site.sql("SELECT secret_hash FROM sessions") == [(hashed,)]
    await tab.page.goto(tab.address)
    await tab.sees("Who's on")
    assert not tab.complaints


@pytest.mark.parametrize("ending", ["sign out", "reset", "ban", "time"])
async def test_what_ends_a_session(site, server, browser, ending):
    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    cookies = await tab.page.context.cookies()
    if ending == "sign out":
        await tab.presses("Options", "Sign out", "Yes")
        await tab.sees("Handle")
        assert await tab.page.context.cookies() == []
    elif ending == "reset":
        await site.output("password", "Ann", "--yes")
    elif ending == "ban":
        await site.output("ban", "Ann", typed="y\n")
        await tab.says("barred")
        await site.output("unban", "Ann", typed="y\n")
    else:
        site.sql("UPDATE sessions SET expires_at = ?", time.time() - 1)
    await tab.page.context.add_cookies(cookies)
    await tab.page.reload()
    await tab.sees("Handle")


async def test_a_page_from_another_origin_cannot_use_the_cookie(site, server, browser):
    """Another port is the same site, so the browser does send the cookie along."""

    async def blank_page(reader, writer):
        await reader.read(4096)
        writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>Elsewhere")
        writer.close()

    tab = await (await Tab.open(browser, server)).sign_up("Ann")
    elsewhere = await asyncio.start_server(blank_page, "127.0.0.1", 0)
    page = await tab.page.context.new_page()
    await page.goto(f"http://127.0.0.1:{elsewhere.sockets[0].getsockname()[1]}/")
    elsewhere.close()
    outcomes = await page.evaluate(
        """address => Promise.all([
            new Promise((resolve) => {
                const socket = new WebSocket(address.replace("http", "ws") + "ws?tab=1");
                socket.onopen = socket.onerror = ({type}) => resolve(type);
            }),
            fetch(address + "session", {method: "DELETE", credentials: "include"})
                .then(() => "done", () => "error"),
        ])""",
        tab.address,
    )
    assert outcomes == ["error", "error"]
    assert site.sql("SELECT count(*) FROM sessions") == [(1,)]
    await tab.page.bring_to_front()
    await tab.does("g", "Turns Left")
