"""A BBS's caller stays one player for as long as the dropfile makes it sure."""

import pytest

from door.players import recognition
from door.players.players import Identity, Kind
from tests.support.hosts import door_caller

CAROL = {"name": "Carol", "board": "Test Board", "number": "7", "real_name": "Carol Jones"}


async def calls(store, **changes):
    facts = CAROL | changes
    identity = Identity(Kind.BBS, facts["name"], facts["board"], facts["number"])
    return await store.write(recognition.find_or_enrol, identity, None, facts["real_name"])


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({"name": "Caz"}, id="a new alias"),
        pytest.param({"number": "3"}, id="a packed user file"),
        pytest.param({"real_name": "Carol Brown"}, id="a new real name"),
        pytest.param({"number": "", "real_name": ""}, id="a format with only a name"),
        pytest.param({"board": ""}, id="a format with no board"),
    ],
)
async def test_one_change_is_followed_there_and_back(store, changes):
    carol, changed = await calls(store), await calls(store, **changes)
    assert (changed.id, changed.name) == (carol.id, changes.get("name", "Carol"))
    back = await calls(store)
    assert (back.id, back.name) == (carol.id, "Carol")


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({"name": "Dan", "real_name": "Dan Hill"}, id="her number"),
        pytest.param({"number": "9", "real_name": "Carol King"}, id="her alias"),
        pytest.param({"name": "Caz", "number": "9"}, id="her real name"),
        pytest.param({"board": "Other Board"}, id="another board"),
    ],
)
async def test_a_newcomer_who_shares_too_little_does_not_inherit_the_record(store, changes):
    carol = await calls(store)
    assert (await calls(store, **changes)).id != carol.id
    assert (await calls(store)).name == "Carol"


@pytest.mark.parametrize("no_name", ["", "-", "None"])
async def test_having_no_real_name_is_nothing_in_common(store, no_name):
    carol = await calls(store, real_name=no_name)
    assert (await calls(store, name="Dan", real_name=no_name)).id != carol.id


async def test_packing_the_user_file_moves_everybody_down_one(store):
    names = ("Ann", "Bob", "Cy")

    async def all_call(first_number):
        return [
            (await calls(store, name=name, number=str(number), real_name=f"{name} Smith")).id
            for number, name in reversed(list(enumerate(names, first_number)))
        ]

    assert await all_call(2) == await all_call(1)


async def test_a_move_from_door32_to_dorinfo_keeps_the_player(site):
    facts = {"board": "Test Board", "real_name": "Carol Jones", "ansi": 0}
    await (await door_caller(site, "Carol", **facts)).sees(r"Welcome, Carol\.")
    dorinfo = site.directory / "DORINFO1.DEF"
    lines = (
        "Test Board",
        "Sys",
        "Op",
        "COM1",
        "38400 BAUD,N,8,1",
        0,
        "Carol",
        "",
        "Here",
        0,
        30,
        60,
    )
    dorinfo.write_text("".join(f"{line}\r\n" for line in lines))
    await (await site.on_pty(site.command("door", dorinfo))).sees(r"Welcome, Carol\.")
    await (await door_caller(site, "Caz", **facts)).sees(r"Welcome, Caz\.")
    assert site.sql("SELECT label FROM players") == [("Caz",)]
    assert b"Jones" not in b"".join(path.read_bytes() for path in site.data_dir.glob("dicedoor.*"))


async def test_a_new_alias_does_not_shed_a_ban_or_the_sysops_name_for_them(site, store):
    await calls(store)
    await site.output("rename", "Carol", "Polite", "-y")
    await site.output("ban", "Polite", "-y")
    again = await calls(store, name="Caz")
    assert (again.name, again.is_banned) == ("Polite", True)
