import asyncio
import gzip
import json
import re
from urllib.parse import urlencode

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect

from tests.support.caller import PASSWORD
from tests.support.site import eventually
from tests.support.ways_in import FORM


async def get(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port_for("web"))
    writer.write(
        request
        if isinstance(request, bytes)
        else f"GET {request} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
    )
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return int(head.split()[1]), head.decode(), body


def dial(server, query="", **options):
    return connect(f"ws://127.0.0.1:{server.port_for('web')}/ws{query}", proxy=None, **options)


async def test_pages_and_bad_requests(site):
    server = await site.serve("--web-port", 0)
    status, head, body = await get(server, "/")
    assert status == 200 and "script-src 'self';" in head and b"door.js" in body
    assert "unsafe" not in head and (await get(server, "/art/title.svg"))[2].startswith(b"<svg")
    data = json.loads((await get(server, "/scores.json?now"))[2])
    assert (data["jackpot"], data["scores"], data["zilch"]["scores"]) == (100, [], [])
    assert (await get(server, "/../site.py"))[0] == 404
    assert (await get(server, "/ws"))[0] == 426
    for request in (b"POST / HTTP/1.1\r\n\r\n", b"\x16\x03rubbish\r\n\r\n", b"x" * 20_000):
        assert (await get(server, request))[0] == 400


@pytest.mark.parametrize(("web_host", "is_local"), [("127.0.0.1", True), ("0.0.0.0", False)])
async def test_the_server_claims_to_be_local_only_if_its_page_is_too(site, web_host, is_local):
    server = await site.serve("--web-port", 0, "--web-host", web_host)
    assert ("Only this machine can call" in server.greeting) == is_local


async def test_only_our_own_page_may_open_the_socket(site):
    site.configure(web_origins=["https://dice.example"])
    server = await site.serve("--web-port", 0)
    for origin in ("https://dice.example", f"http://127.0.0.1:{server.port_for('web')}"):
        async with dial(server, origin=origin) as socket:
            assert b"Handle:" in await socket.recv()
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await dial(server, origin=origin)


async def test_a_size_is_any_json_and_other_text_is_keys(site):
    async with dial(await site.serve("--web-port", 0), max_queue=None) as socket:
        await socket.send(json.dumps({"size": [40, 24]}, indent=1))
        for keys in ("7", "Up", f"\r{PASSWORD}\r{PASSWORD}\r"):
            await socket.send(keys)
        await eventually(lambda: "'7Up' called by web" in site.log)


async def test_an_oversized_message_ends_the_call(site):
    async with dial(await site.serve("--web-port", 0)) as socket:
        await socket.send(b"x" * 5000)
        with pytest.raises(ConnectionClosed, match="1009"):
            while True:
                await socket.recv()


@pytest.mark.parametrize(("proxies", "believed"), [([], "127.0.0.1"), (["127.0.0.1"], "192.0.2.7")])
async def test_only_a_listed_proxy_may_say_who_is_calling(site, proxies, believed):
    site.configure(web_proxies=proxies, max_connections_per_address=1)
    server = await site.serve("--web-port", 0)
    headers = {"X-Forwarded-For": "198.51.100.1, 192.0.2.7"}
    async with dial(server, additional_headers=headers, max_queue=None) as socket:
        await socket.send(f"Ann\r{PASSWORD}\r{PASSWORD}\r")
        await eventually(lambda: f"called by web {believed}" in site.log)
        if proxies:
            with pytest.raises(InvalidStatus, match="503"):
                await dial(server, additional_headers=headers)


async def ask(server, method, path, *headers, body=""):
    lines = (f"{method} {path} HTTP/1.1", "Host: x", f"Content-Length: {len(body)}", *headers)
    return await get(server, "\r\n".join((*lines, "", body)).encode())


async def test_it_answers_as_any_web_server_does(site):
    server = await site.serve("--web-port", 0)
    for path in ("/", "/scores", "/scores.json", "/healthz", "/robots.txt", "/favicon.ico"):
        _, head, body = await get(server, path)
        status, same_head, nothing = await ask(server, "HEAD", path)
        assert (status, nothing) == (
            200,
            b"",
        ) and f"Content-Length: {len(body)}\r" in f"{same_head}\r"
        tag = re.search(r"ETag: (\S+)", head, re.IGNORECASE)[1]
        assert (await ask(server, "GET", path, f"If-None-Match: {tag}"))[::2] == (304, b"")
    for request in (b"GET /scores HTTP/1.0", b"GET http://x/scores HTTP/1.1\r\nHost: x"):
        assert (await get(server, request + b"\r\n\r\n"))[0] == 200
    status, head, _ = await get(server, "/scores/?page=2")
    assert status == 301 and "Location: ../scores?page=2" in head
    status, head, _ = await ask(server, "POST", "/scores", body="x")
    assert status == 405 and "Allow: GET, HEAD, OPTIONS" in head
    assert (await ask(server, "OPTIONS", "/"))[0] == 204
    assert (await ask(server, "POST", "/session", f"Content-Type: {FORM}", body="x" * 5000))[
        0
    ] == 413
    for query in ("page=0", "page=x", "table=none", "season=none", f"page={10**30}"):
        assert (await get(server, f"/scores?{query}"))[0] == 404
    for query in ("page=999999999", "name=%00%ff%ed%a0%80", "name=%25"):
        assert (await get(server, f"/scores?{query}"))[0] == 200
    assert b'"og:image" content="http://x/icon-512.png"' in (await get(server, "/"))[2]
    packed = (await ask(server, "GET", "/door.js", "Accept-Encoding: gzip"))[2]
    whole = (await ask(server, "GET", "/door.js"))[2]
    assert gzip.decompress(packed) == whole


async def test_behind_tls_the_cookie_is_secure_and_only_for_its_own_origin(site):
    ours, other = "https://dice.example", "https://other.example"
    site.configure(web_origins=[ours, other])
    server = await site.serve("--web-port", 0)
    form = urlencode({"username": "Ann", "password": PASSWORD, "action": "Sign up"})

    def sign_up(origin):
        return ask(
            server, "POST", "/session", f"Origin: {origin}", f"Content-Type: {FORM}", body=form
        )

    async def is_let_in(origin, cookie):
        headers = {"Cookie": f'odd={{"a b}}; dicedoor={cookie}'}
        async with dial(server, "?tab=2", origin=origin, additional_headers=headers) as socket:
            return "html" in json.loads(await socket.recv())

    assert (await sign_up("https://elsewhere.example"))[0] == 403
    status, head, _ = await sign_up(ours)
    cookie = re.search(r"dicedoor=(\S+); HttpOnly;.* SameSite=Strict; Secure", head)[1]
    assert status == 303 and "Path" not in head
    assert [await is_let_in(origin, cookie) for origin in (ours, other)] == [True, False]


async def test_a_connection_that_a_browser_opens_early_is_sent_nothing(site):
    site.configure(login_seconds=1)
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", (await site.serve("--web-port", 0)).port_for("web")
    )
    assert await reader.read() == b""
    writer.close()


async def test_a_terminal_on_the_socket_is_sent_its_buttons(site):
    async with dial(await site.serve("--web-port", 0), max_queue=None) as socket:
        await socket.send(f"Ann\r{PASSWORD}\r{PASSWORD}\rg")
        async for message in socket:
            if isinstance(message, str) and ["R", "Roll"] in json.loads(message)["buttons"]:
                return
    pytest.fail("The line ended first.")
