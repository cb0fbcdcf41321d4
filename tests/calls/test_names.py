"""Names with emoji, and names with combining marks."""

import pytest

from tests.support.caller import terminal_type
from tests.support.disputing import RULERS, DisputingCaller

RAM, ROM, BARE = "राम", "रोम", "रम"


async def arrives(server, ruler="all narrow"):
    caller = await server.call(first=terminal_type("xterm"), kind=DisputingCaller, ruler=ruler)
    await caller.sees("█")
    return caller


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
