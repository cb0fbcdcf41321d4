import asyncio
import json

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect

from tests.support.caller import PASSWORD
from tests.support.site import eventually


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


def dial(server, **options):
    return connect(f"ws://127.0.0.1:{server.port_for('web')}/ws", proxy=None, **options)


async def test_pages_and_bad_requests(site):
    server = await site.serve("--web-port", 0)
    status, head, body = await get(server, "/")
    assert status == 200 and "script-src 'self';" in head and b"xterm.js" in body
    assert len((await get(server, "/xterm.js"))[2]) > 200_000
    data = json.loads((await get(server, "/scores.json?now"))[2])
    assert (data["jackpot"], data["scores"], data["zilch"]["scores"]) == (100, [], [])
    assert (await get(server, "/../site.py"))[0] == 404
    assert (await get(server, "/ws"))[0] == 426
    for request in (b"POST / HTTP/1.1\r\n\r\n", b"\x16\x03rubbish\r\n\r\n", b"x" * 20_000):
        assert (await get(server, request))[0] == 400


async def test_only_our_own_page_may_open_the_socket(site):
    site.configure(web_origins=["https://dice.example"])
    server = await site.serve("--web-port", 0)
    for origin in ("https://dice.example", f"http://127.0.0.1:{server.port_for('web')}"):
        async with dial(server, origin=origin) as socket:
            assert b"Handle:" in await socket.recv()
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await dial(server, origin=origin)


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
