"""Names with emoji, and names with combining marks."""

import pytest

from door.players import recognition
from door.players.players import Identity, Kind
from tests.support.caller import PASSWORD, terminal_type
from tests.support.disputing import RULERS, DisputingCaller

RAM, ROM, BARE = "राम", "रोम", "रम"


async def arrives(server, ruler="all narrow"):
    caller = await server.call(first=terminal_type("xterm"), kind=DisputingCaller, ruler=ruler)
    await caller.sees("█")
    return caller


def make_old(site):
    """As a release that dropped marks left its players."""
    site.sql("UPDATE players SET options = '{}'")


@pytest.mark.parametrize("ruler", RULERS)
async def test_an_emoji_in_a_handle_changes_no_number(site, server, ruler):
    ann = await (await arrives(server, ruler)).sign_up("Ann")
    site.load_dice("666", "GG1", "123", "GG1")
    await (await server.player("Longer")).does("grr", "Jackpot 154")
    await ann.sees("Longer fed the pot 54\\b")
    (await (await arrives(server)).sign_up("Sam😎")).press("grr")
    await ann.sees("Jackpot 160 +Sam😎 +fed the pot 6 ")


async def test_names_that_differ_only_in_marks_are_two_players(site, server):
    for handle in (BARE, RAM, ROM):
        caller = await (await arrives(server)).sign_up(handle)
    assert site.sql("SELECT name FROM players ORDER BY id") == [(BARE,), (RAM,), (ROM,)]
    await caller.does("w", "रा ?म")


async def test_an_old_account_signs_in_with_its_marks_and_keeps_them(site, server):
    (await (await arrives(server)).sign_up(BARE)).hang_up()
    make_old(site)
    await (await arrives(server)).log_in(BARE)

    stranger = await arrives(server)
    await stranger.does(f"{ROM}\r", "Played here before")
    await stranger.does("a guess\r", "not the password")
    await stranger.does("q\rhis own\rhis own\r", "Who's on")
    assert b"Welcome back" not in stranger.raw

    await (await arrives(server)).log_in(RAM)
    assert site.sql("SELECT name, label FROM players ORDER BY id") == [(RAM, RAM), (ROM, ROM)]
    await (await arrives(server)).does(f"{RAM}\r", "Welcome back")
    await (await arrives(server)).does(f"रीम\r{PASSWORD}\r", "Repeat password")


async def test_an_old_bbs_caller_keeps_their_record_from_the_next_spelling(site, store):
    def calls(name, board="Board"):
        return store.write(recognition.find_or_enrol, Identity(Kind.BBS, name, board, "7"))

    old, truly_bare, far = await calls(BARE), await calls("कम"), await calls("Ann", BARE)
    make_old(site)
    assert (await calls(RAM))[:2] == (old.id, RAM)
    assert (await calls(ROM)).id != old.id
    assert (await calls("कम")).id == truly_bare.id != (await calls("काम")).id
    assert (await calls("Ann", RAM)).id == far.id
