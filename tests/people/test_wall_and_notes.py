import pytest

from door.errors import Refusal
from door.matches import talk
from door.screens import talking
from door.settings import Settings
from tests.support.caller import window_size
from tests.support.hosts import door_caller, door_player
from tests.support.people import enrol

NASTY = "@EXEC:x@ |07 %UN \x01r\x1b[2J <b>[loss]{who}"


@pytest.fixture(autouse=True)
def fresh_allowances():
    talking._remark_allowances.clear()


def bulletin(site):
    return (site.data_dir / "bulletins/news.asc").read_text("cp437")


async def test_a_line_is_left_after_a_result_and_stands_in_the_news(site, pilot):
    ann, bob = await pilot("Ann"), await (await pilot("Bob")).press("N")
    menu = ann.offered
    await (await ann.press(*"GQYO")).enters(NASTY)
    assert "today's News" in ann.text
    await bob.comes_to_see("> Ann: @EXEC:x@ |07 %UN r[2J <b>[loss]{who}")
    assert (await ann.press("Q")).offered == menu
    await site.output("config")
    assert "> Ann: aEXEC:xa !07 /UN r[2J <b>[loss]{who}" in bulletin(site)
    await bob.press(*"R1Y")
    assert "EXEC" in await site.output("reports")
    assert "the wall" in await site.output("talk")
    await site.output("talk", "--remove", 1)
    assert "EXEC" not in bulletin(site) + (await bob.press(*"QN")).text


async def test_a_note_opens_the_next_call_and_one_key_answers_it(site, pilot):
    await (await pilot("Bob")).hangs_up()
    ann = await (await pilot("Ann")).goes_to("/players/1")
    await (await ann.press("L")).enters("rematch?")
    await ann.press("Q")
    bob = await pilot("Bob")
    assert "> Ann: rematch?" in bob.text
    await (await bob.press("A")).enters("any time")
    assert "Hall of Fame" in bob.text and "A note from" not in bob.text
    await ann.comes_to_see("A note from Bob")
    assert "> Bob: any time" in (await ann.press("R")).text
    await bob.hangs_up()
    assert "Hall of Fame" in (await pilot("Bob")).text


async def test_nobody_else_can_read_or_report_a_note(store):
    ann, bob, cy = [await enrol(store, name) for name in ("Ann", "Bob", "Cy")]
    await store.write(talk.leave_note, ann, bob, "between us")
    assert await store.read(talk.unread_notes, cy, True) is None
    assert await store.read(talk.notes_between, cy, ann) == await store.read(talk.wall, cy) == []
    with pytest.raises(Refusal):
        await store.write(talk.complain_of, talk.NOTES, cy, ann)


async def test_a_note_can_be_reported_and_its_writer_blocked(site, store, pilot):
    mal, bob = await enrol(store, "Mal"), await enrol(store, "Bob")
    await store.write(talk.write_on_the_wall, mal, "on the wall")
    await store.write(talk.leave_note, mal, bob, "you smell")
    caller = await (await pilot("Bob")).press(*"RYBYN")
    assert "> you smell" in await site.output("reports")
    assert "on the wall" not in caller.text
    with pytest.raises(Refusal, match="not taking notes"):
        await store.write(talk.leave_note, mal, bob, "again")


@pytest.mark.parametrize("command", ["ban", "forget"])
async def test_the_words_of_a_player_who_is_removed_go_with_them(site, store, pilot, command):
    mal, bob = await enrol(store, "Mal"), await enrol(store, "Bob")
    await store.write(talk.write_on_the_wall, mal, "first words")
    for ends in ((mal, bob), (bob, mal)):
        await store.write(talk.leave_note, *ends, "second words")
    await site.output(command, "Mal", "--yes")
    caller = await pilot("Bob")
    assert "words" not in caller.text + (await caller.press("N")).text + bulletin(site)
    assert bool(site.sql("SELECT * FROM remarks")) == (command == "ban")
    with pytest.raises(Refusal):  # As for somebody who was still typing it.
        await store.write(talk.leave_note, bob, mal, "third words")


async def test_notes_follow_a_merge(site, store):
    ann, bob, bobby = [await enrol(store, name) for name in ("Ann", "Bob", "Bobby")]
    for writer in (bob, ann):
        await store.write(talk.leave_note, writer, bobby, "hello")
    await site.output("merge", "Bobby", "Bob", "--yes")
    _, [note] = await store.read(talk.unread_notes, bob, False)
    assert note.name == "Ann"


async def test_a_flood_is_refused_at_the_stated_limits(board):
    store, ann = board.store, await board.call("Ann")
    readers = [await board.call(f"Reader {number}") for number in range(7)]

    async def as_many_as_are_taken(command, *ends):
        for taken in range(99):
            try:
                await store.write(command, ann, *ends, "spam")
            except Refusal as refusal:
                assert "the limit" in str(refusal)
                return taken
        raise AssertionError("There was no limit")

    assert await as_many_as_are_taken(talk.write_on_the_wall) == 3
    assert [await as_many_as_are_taken(talk.leave_note, one) for one in readers] == [3] * 6 + [2]
    with pytest.raises(Refusal, match="60 characters"):
        await store.write(talk.leave_note, talk.SYSOP, ann, "x" * 61)
    await board.pass_days("2041-02-20", 3)
    assert board.site.sql("SELECT * FROM remarks") == []
    assert await as_many_as_are_taken(talk.write_on_the_wall) == 3


async def test_either_can_be_turned_off_and_the_sysop_can_still_write(site, store, pilot):
    ann, bob = await enrol(store, "Ann"), await enrol(store, "Bob")
    await store.write(talk.write_on_the_wall, ann, "earlier")
    await store.write(talk.leave_note, ann, bob, "earlier")
    store.settings = Settings(time_zone="UTC", wall=False, notes=False)
    await site.output("note", "Bob", "behave")
    caller = await pilot("Bob")
    assert "> Sysop: behave" in caller.text
    await (await caller.press("A")).enters("sorry")
    assert "earlier" not in caller.text + (await caller.press("N")).text
    assert caller.offered == ["Back"] and "Note" not in (await caller.goes_to("/players/1")).offered
    assert "to the sysop" in await site.output("talk")


async def test_a_sysop_does_it_all_from_the_door(site):
    dora = await door_player(site)
    await dora.does("noI am great\r", "> Dora: I am great")
    sam = await door_player(site, "Sam", number=1, level=255)
    await sam.does("nd1y", "It is removed")
    await dora.loses_sight_of("I am great")
    await sam.does("qslDora\rno boasting\r", "Your note is left for Dora")
    await sam.does("mTea at four\re2h\r", "It comes down in 2 hours")
    await dora.does("qr", "> Sysop: no boasting")
    await dora.does("aunderstood\r", "Who's on")
    await (await door_caller(site, "Sam", number=1, level=255)).sees("> Dora: understood")


async def test_the_message_of_the_day_expires(site, board):
    assert "2041-01-11 12:00 GMT" in await site.output("motd", "Tea at four", "--for", "1d")
    for moment, is_up in (("2041-01-11 12:01", False), ("2041-01-11 11:00", True)):
        await board.set_clock(moment)
        assert ("Tea" in await site.output("motd")) == is_up
        await site.output("config")
        assert ("Tea" in bulletin(site)) == is_up


async def test_a_note_at_40_columns_waits_for_a_caller_who_types_ahead(site, server):
    (await server.player("Ann")).hang_up()
    await site.output("note", "Ann", "w" * 60)
    caller = await server.call(first=window_size(40, 22), size=(40, 22))
    await caller.sees("Handle:")
    await caller.does("Ann\ropen sesame\rg", "Turns Left")
    await caller.does("m", "Answer")
    assert caller.text.count("w") >= 60
