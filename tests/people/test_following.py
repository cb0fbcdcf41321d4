"""A BBS's caller stays one player for as long as the dropfile makes it sure."""

import pytest

from door.players import recognition
from door.players.players import Identity, Kind
from door.sysop import people
from tests.support.cases import CASES
from tests.support.hosts import door_caller

CAROL = {"name": "Carol", "board": "Test Board", "number": "7", "real_name": "Carol Jones"}


async def calls(store, **changes):
    facts = CAROL | changes
    identity = Identity(Kind.BBS, facts["name"], facts["board"], facts["number"])
    return await store.write(
        recognition.find_or_enrol,
        identity,
        facts["real_name"],
        renumbers=facts.get("renumbers", False),
    )


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({"name": "Caz"}, id="a new alias"),
        pytest.param({"number": "3", "renumbers": True}, id="a packed user file"),
        pytest.param({"real_name": "Carol Brown"}, id="a new real name"),
        pytest.param({"number": "", "real_name": ""}, id="a format with only a name"),
        pytest.param({"board": ""}, id="a format with no board"),
    ],
)
async def test_one_change_is_followed_there_and_back(store, changes):
    carol, changed = await calls(store), await calls(store, **changes)
    assert (changed.id, changed.name) == (carol.id, changes.get("name", "Carol"))
    back = await calls(store, renumbers="renumbers" in changes)
    assert (back.id, back.name) == (carol.id, "Carol")


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({"name": "Dan", "real_name": "Dan Hill"}, id="her number"),
        pytest.param({"number": "9", "real_name": "Carol King"}, id="her alias"),
        pytest.param({"name": "Caz", "number": "9"}, id="her real name"),
        pytest.param({"board": "Other Board"}, id="another board"),
        pytest.param({"number": "9"}, id="both names, where numbers never change"),
        pytest.param({"number": "", "real_name": "Carol King"}, id="her alias, with no number"),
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
            (
                await calls(
                    store, name=name, number=str(number), real_name=f"{name} Smith", renumbers=True
                )
            ).id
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


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param({"real_name": "Carol"}, {"number": "99", "renumbers": True}, id="one name"),
        pytest.param({"real_name": "New User"}, {"name": "Dan"}, id="a stock real name"),
        pytest.param({"name": "Sysop", "real_name": "Sysop"}, {"board": ""}, id="two sysops"),
        pytest.param({"name": "Sysop", "real_name": "The Sysop"}, {"board": ""}, id="two more"),
        pytest.param({"number": "0"}, {"name": "Dan"}, id="user 0"),
        pytest.param({"number": "0"}, {"real_name": "Carol King"}, id="namesakes who are user 0"),
        pytest.param({"number": ""}, {"real_name": "Carol King"}, id="namesakes with no number"),
    ],
)
async def test_a_sign_that_many_have_is_no_sign(store, first, second):
    one, other = await calls(store, **first), await calls(store, **first | second)
    assert one.id != other.id and one.name != other.name
    assert (await calls(store, **first)).id == one.id
    assert (await calls(store, **first | second)).id == other.id


async def test_nor_is_a_real_name_that_a_host_gives_everybody(store):
    carol = await calls(store, real_name="Dial-up Member")
    await calls(store, name="Ed", number="8", real_name="Dial-up Member")
    assert (await calls(store, name="Dan", real_name="Dial-up Member")).id != carol.id


@pytest.mark.parametrize(("board", "players"), [("Mystic BBS 1.12", 1), ("Probe Test BBS", 2)])
async def test_only_mystic_is_followed_to_another_number(site, board, players):
    for number in (5, 9):  # ENiGMA½ writes Bob for its user Bob* too.
        await (await door_caller(site, "Bob", board=board, number=number)).sees("Who's on")
    assert site.sql("SELECT count(*) FROM players") == [(players,)]


async def test_binkterms_callers_are_two_people(site):
    for name in ("ann", "bob"):
        dropfile = CASES / "dropfiles" / f"binkterm-{name}"
        await (await site.on_pty(site.command("door", dropfile))).sees("Who's on")
    assert site.sql("SELECT label FROM players") == [("ann",), ("bob",)]


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "Caz"},
        {"number": "3", "renumbers": True},
        {"number": ""},
        {"real_name": "Carol Brown"},
        {"real_name": ""},
        {"board": ""},
    ],
    ids=str,
)
async def test_the_sysop_menu_does_not_follow_a_change(site, store, changes):
    carol = await calls(store)
    await store.write(people.set_sysop, carol.id, True)
    assert (await calls(store)).is_sysop
    changed = await calls(store, **changes)
    assert (changed.id, changed.is_sysop) == (carol.id, False)
    await store.write(people.set_sysop, carol.id, True)
    assert (await calls(store, **changes)).is_sysop


async def test_merge_says_before_it_asks_that_the_menu_will_carry_over(site, store):
    await calls(store), await calls(store, name="Dan", number="8", real_name="Dan Hill")
    await site.output("sysop", "Carol")
    for pair in (("Carol", "Dan"), ("Dan", "Carol")):
        asked = (await site.run("merge", *pair, typed="n\n")).stdout
        assert "gives Dan the sysop menu? [y/N]" in asked
