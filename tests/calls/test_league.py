import re
import time
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.lines.rlogin import WindowFilter
from door.term.line import GLANCE_SECONDS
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
    await (await by_rlogin(server, secret, "[far]RAE", "zilch/9600")).sees("Open a table")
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
    refused = []
    for secret, user in [
        (far, "[FAR]Rae"),
        ("wrong", "[NEAR]Rae"),
        ("", "[FAR]Rae"),
        (near, "[FAR]Rae"),
        (near, "Ann"),
        (near, "[NEAR]"),
        ("[NEAR]Rae", near),
    ]:
        refused.append(await by_rlogin(server, secret, user))
        await refused[-1].sees("Refused")
    for caller in refused:
        await caller.is_let_go("Refused")
    impostor = await server.call()
    await impostor.does(f"[near]Rae\r{PASSWORD}\r{PASSWORD}\r", "belongs to another board")
    stored = b"".join(path.read_bytes() for path in site.data_dir.glob("dicedoor.*"))
    assert far.encode() not in stored and near.encode() not in stored

    assert "revoked" in await site.output("board", "list")
    assert "has a secret already" in await site.error("board", "add", "NEAR")
    await (await by_rlogin(server, await add_board(site, "FAR"), "[FAR]Rae")).sees("Who's on")
    assert site.sql("SELECT count(*) FROM players") == [(2,)]


async def test_a_refusal_stays_up_long_enough_to_read(server):
    began = time.monotonic()
    caller = await by_rlogin(server, "wrong", "[FAR]Rae")
    await caller.does("keys typed ahead", "Refused")
    await caller.is_let_go()
    assert time.monotonic() - began >= GLANCE_SECONDS


@pytest.mark.parametrize("greeting", [b"hello", b"\0" + b"x" * 999])
async def test_what_is_not_rlogin_is_told_so(server, greeting):
    caller = await server.call(first=greeting, port=server.port_for("rlogin"))
    await caller.is_let_go("for RLogin")


@given(st.lists(st.integers(0, 30)))
def test_a_window_record_types_nothing_however_it_is_split(cuts):
    data, window = b"a" + WINDOW_RECORD + b"b\xff" + WINDOW_RECORD + b"c", WindowFilter()
    edges = [0, *sorted(cuts), len(data)]
    assert b"".join(window.feed(data[a:b]) for a, b in pairwise(edges)) == b"abc"


def as_each_host_would(entries, alias):
    """The three fields that Mystic sends, and the entries that release 1.1 printed for others."""
    mystic = re.search(r"/USER=(\S+) /PASS=(\S+)", entries)
    user, secret = mystic[1].replace("@USER@", alias), mystic[2]
    return [
        (secret, user, "xtrn=/38400"),
        (secret, user, "ansi/38400"),
        (alias, secret + user, "/"),
    ]


async def test_each_printed_entry_signs_in_the_same_player_and_shows_no_secret(site, server):
    entries = await site.output("board", "add", "FAR", "--host", "a-long-name." * 9 + "example")
    secret, callers = re.search(r"Secret: (\w+)", entries)[1], []
    for fields in as_each_host_would(entries, "Rae Lee"):
        callers.append(await by_rlogin(server, *fields))
        await callers[-1].sees(r"\[FAR\]Rae Lee[^\0]*Who's on")
    await (await by_rlogin(server, "Rae", f"{secret}[FAR]Rae", "xtrn=groan/")).sees("Turns Left")
    for first, second in [
        ("Rae", f"[FAR]{secret}Rae"),
        ("Rae", f"{secret}Rae"),
        ("Rae", f"{secret}[NEAR]Rae"),
        ("Rae", f"{'0' * 24}[FAR]Rae"),
        (secret, f"[FAR]{secret.upper()}Rae"),
    ]:
        callers.append(await by_rlogin(server, first, second))
        await callers[-1].sees("Refused")
    for caller in callers[-5:]:
        await caller.is_let_go("Refused")
    assert site.sql("SELECT name FROM players") == [("[FAR]Rae Lee",), ("[FAR]Rae",)]
    seen = [path.read_bytes() for path in site.data_dir.glob("dicedoor.*[bgl]")]
    assert secret[:12].encode() not in b"".join(seen + [one.raw for one in callers]).lower()


@pytest.mark.parametrize(
    ("charset", "answers_probe"), [("utf-8", True), ("cp437", True), ("cp437", False)]
)
async def test_a_gateway_converts_nothing_so_the_terminal_is_asked(
    site, server, charset, answers_probe
):
    secret, terminal = await add_board(site, "FAR"), {"answers_probe": answers_probe}
    rae = await by_rlogin(server, secret, "[FAR]Rae", "xtrn=", charset=charset, **terminal)
    await rae.sees(r"████[^\0]*Who's on")
    assert "\ufffd" not in rae.raw.decode(charset, "replace")[:-1]
    assert rae.raw.count(b"Who's on") == 1
