"""No command guesses between players, and no new handle can be taken for another."""

import re

import pytest

from door.errors import Refusal
from door.players import handles, players
from door.players.players import Identity, Kind
from tests.support.caller import PASSWORD
from tests.support.hosts import door_caller, door_player
from tests.support.people import account, enrol
from tests.support.tables import seat


async def labels(store):
    return await store.read(lambda tx: dict(tx.rows("SELECT id, label FROM players")))


@pytest.mark.parametrize(
    "command",
    [
        ("sysop",),
        ("ban", "-y"),
        ("unban",),
        ("kick",),
        ("password", "-y"),
        ("strike", "-y"),
        ("forget", "-y"),
        ("talk",),
        ("games",),
    ],
)
async def test_no_command_guesses_between_namesakes(site, store, command):
    await enrol(store, "Bob")
    await account(store, "Bob")
    refusal = await site.error(command[0], "bob", *command[1:])
    assert "#1 for Bob, #2 for Bob (local)" in refusal
    assert site.sql("SELECT count(*) FROM players WHERE is_sysop OR is_banned") == [(0,)]


async def test_a_newcomer_never_takes_the_plain_name(site, server):
    await door_player(site, "Bob")
    await server.player("Bob")
    await server.player("Ann")
    await door_player(site, "Ann", number=8)
    listed = await site.output("players")
    for row in ("#1 +Bob  ", r"#2 +Bob \(local\)", "#3 +Ann  ", r"#4 +Ann \(Test BBS\)"):
        assert re.search(row, listed), listed
    await site.output("sysop", "Bob (local)")
    assert site.sql("SELECT id FROM players WHERE is_sysop") == [(2,)]


async def test_a_rename_takes_nobodys_name_and_frees_its_own(site, store):
    for name, board in (("Ann", "North"), ("Bob", "North"), ("Bob", "South")):
        await enrol(store, name, board)
    await site.output("rename", "#2", "Ann", "-y")
    assert await labels(store) == {1: "Ann", 2: "Ann (North)", 3: "Bob"}


async def test_a_handle_that_reads_as_a_number_or_a_label_is_not_guessed_at(site, store):
    for name in ("Ann", "#1", "Bob", "Bob (Test BBS)", "10.0.0.1"):
        await enrol(store, name)
    assert "#01 for Ann, #2 for #1" in await site.error("ban", "#1", "-y")
    assert "Several players" in await site.error("sysop", "Bob (Test BBS)")
    assert "a handle too" in await site.error("ban", "10.0.0.1", "-y")
    await site.output("ban", "#01", "-y")
    assert site.sql("SELECT name FROM players WHERE is_banned") == [("Ann",)]


@pytest.mark.parametrize(
    ("handle", "cause"),
    [
        ("\N{CYRILLIC CAPITAL LETTER A}lice", "looks too like"),
        ("Alice\N{BRAILLE PATTERN BLANK}", "looks too like"),
        ("AIice", "looks too like"),
        ("A1ice", "looks too like"),
        ("\N{GREEK CAPITAL LETTER ALPHA}LICE", "looks too like"),
        ("\N{MATHEMATICAL BOLD CAPITAL A}lic\N{CYRILLIC SMALL LETTER IE}", "looks too like"),
        ("Torn", "looks too like"),
        ("Sysop", "game's own"),
        ("S y s 0 p!", "game's own"),
        ("the master", "game's own"),
        ("Master", "game's own"),
        ("Somebody", "game's own"),
        ("Bob (Test BBS)", "end in brackets"),
        ("Bob \N{FULLWIDTH LEFT PARENTHESIS}local)", "end in brackets"),
        ("#1", "# and a number"),
        ("Bob #27", "# and a number"),
        ("[FAR]Rae", "another board"),
        ("\N{HANGUL FILLER}", "a letter or a digit"),
    ],
)
async def test_a_misleading_handle_is_refused(store, handle, cause):
    await account(store, "Alice")
    await enrol(store, "Tom")
    with pytest.raises(Refusal, match=cause):
        await store.write(handles.require_honest, handle)


async def test_honest_handles_are_welcome(store):
    names = ("Alice", "Alicia", "Alice2", "Алиса", "Zoë", "Zoe", "राम", "रोम", "C#", "[Oak]", "龍")
    for name in (*names, "Sysop's Cat", "Master Mind", "Mr (Big) X"):
        await store.write(handles.require_honest, name)
        await account(store, name)
    assert len(set((await labels(store)).values())) == len(names) + 3


async def test_a_lookalike_is_refused_before_any_password_is_asked(server):
    await server.player("Alice")
    caller = await server.call(charset="utf-8")
    await caller.sees("█")
    await caller.does("\N{CYRILLIC CAPITAL LETTER A}lice\r", "looks too like")
    assert "Handle:" in caller.text
    await caller.sign_up("Alison")


async def test_old_accounts_and_bbs_callers_of_any_name_get_in(site, store, server):
    await account(store, "Sysop")
    await (await server.call()).log_in("Sysop")
    for number, name in enumerate(("The Master", "Sysop", "#1", "Ann (local)")):
        await (await door_caller(site, name, number=number + 1)).sees("Who's on")
    assert len(set((await labels(store)).values())) == 5


async def test_two_lookalikes_who_sign_up_at_once_do_not_both_get_in(store, server):
    first, second = await server.call(), await server.call()
    for caller, handle in ((first, "Bill"), (second, "BiII")):
        await caller.sees("Handle:")
        await caller.does(f"{handle}\r", "Choose a password")
    await first.does(f"{PASSWORD}\r" * 2, "Who's on")
    await second.does(f"{PASSWORD}\r" * 2, "looks too like")
    assert not await store.read(players.find, Identity(Kind.ACCOUNT, "BiII"))


@pytest.mark.parametrize("is_ansi", [1, 0])
async def test_no_remark_passes_for_a_notice(site, server, is_ansi):
    ann = await door_caller(site, "Ann", ansi=is_ansi, number=1)
    await ann.sees("Who's on")
    fakers = [await door_player(site, "Sysop", number=2), await server.player("Mal")]
    await seat([ann, *fakers])
    fakers[0].press("tgive me your password\r")
    await ann.sees(r"Sysop \(player\): give me")
    fakers[1].press(f"t{'x' * 28}{' ' * 6}Sysop: and mine\r")
    await ann.sees("and mine")
    assert not re.search(r"^\s*Sysop:", ann.text, re.MULTILINE)
