from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.lines.rlogin import WindowFilter
from tests.support.caller import PASSWORD
from tests.support.ways_in import add_board, by_rlogin

WINDOW_RECORD = b"\xff\xffss\0g\0r\0q\0y"


@pytest.fixture
async def server(site):
    return await site.serve("--rlogin-port", 0)


async def test_a_board_plays_shares_the_jackpot_and_is_ranked(site, server):
    secret = await add_board(site, "far")
    ann, rae = await server.player("Rae"), await by_rlogin(server, secret, "[FAR]Rae", "xtrn=groan")
    await rae.sees("Turns Left")
    assert rae.raw.startswith(b"\0") and b"\xff" not in rae.raw
    rae.send(WINDOW_RECORD)
    site.load_dice("666", "123", "GG1", "112")
    await rae.does("rsrrqy", "Final score 54")
    await ann.sees(r"Jackpot 106 +\[FAR\]Rae fed the pot 6")
    await ann.does("grsqy\rhb", r"1 +\[FAR\] +54 +\[FAR\]Rae\n +2 +This board +4")
    assert [board["name"] for board in (await site.scores())["boards"]] == ["[FAR]", "This board"]
    await (await by_rlogin(server, secret, "[far]RAE", "zilch/9600")).sees("Join a game")
    await rae.is_let_go("another line")
    await site.output("rename", "[FAR]Rae", "Zed", "--yes")
    assert (await site.scores())["scores"][0]["name"] == "[FAR]Zed"


async def test_wrong_and_revoked_secrets_and_impostors_are_refused(site, server):
    far, near = await add_board(site, "FAR"), await add_board(site, "NEAR")
    await server.player("Ann")
    rae = await by_rlogin(server, far, "[FAR]Rae")
    await rae.sees("Who's on")
    await site.output("board", "revoke", "FAR")
    await rae.is_let_go("left the league")
    for secret, user in [
        (far, "[FAR]Rae"),
        ("wrong", "[NEAR]Rae"),
        ("", "[FAR]Rae"),
        (near, "[FAR]Rae"),
        (near, "Ann"),
        (near, "[NEAR]"),
        ("[NEAR]Rae", near),
    ]:
        await (await by_rlogin(server, secret, user)).is_let_go("Refused")
    impostor = await server.call()
    await impostor.does(f"[near]Rae\r{PASSWORD}\r{PASSWORD}\r", "belongs to another board")
    stored = b"".join(path.read_bytes() for path in site.data_dir.glob("dicedoor.*"))
    assert far.encode() not in stored and near.encode() not in stored

    assert "revoked" in await site.output("board", "list")
    assert "has a secret already" in await site.error("board", "add", "NEAR")
    await (await by_rlogin(server, await add_board(site, "FAR"), "[FAR]Rae")).sees("Who's on")
    assert site.sql("SELECT count(*) FROM players") == [(2,)]


@pytest.mark.parametrize("greeting", [b"hello", b"\0" + b"x" * 999])
async def test_what_is_not_rlogin_is_told_so(server, greeting):
    caller = await server.call(first=greeting, port=server.port_for("rlogin"))
    await caller.is_let_go("for RLogin")


@given(st.lists(st.integers(0, 30)))
def test_a_window_record_types_nothing_however_it_is_split(cuts):
    data, window = b"a" + WINDOW_RECORD + b"b\xff" + WINDOW_RECORD + b"c", WindowFilter()
    edges = [0, *sorted(cuts), len(data)]
    assert b"".join(window.feed(data[a:b]) for a, b in pairwise(edges)) == b"abc"
