"""What a BBS does to a door's screen and keys on the way, and once the door has gone."""

import asyncio
import time

import pytest

from door.screens.options import TRIAL_SECONDS
from tests.support import tables
from tests.support.caller import Caller
from tests.support.hosts import NO_STDIO, at_a_bbs, door32, door_caller, inherited_socket
from tests.support.site import eventually
from tests.support.ways_in import add_board, by_rlogin

LONG_ENOUGH_TO_READ = 1.4


class Converted(Caller):
    """A UTF-8 terminal behind ENiGMA½, which converts what the door sends and nothing else."""

    def __init__(self, send):
        super().__init__(send, charset="utf-8")

    def feed(self, data):
        super().feed(data.decode("cp437").encode())


async def under_enigma(site, name="Dora"):
    caller = await inherited_socket(
        site, caller=await at_a_bbs(site, kind=Converted), name=name, kind=2
    )
    await caller.sees("Who's on")
    return caller


async def seconds_until(finishing, since):
    await finishing
    return time.monotonic() - since


async def test_parting_words_outlast_a_held_key(site):
    caller = await door_caller(site)
    await caller.sees("Who's on")
    began = time.monotonic()
    await site.output("kick", "Dora")
    await eventually(lambda: "'Dora' left" in site.log)
    while caller.process.returncode is None:
        caller.press("r")
        await asyncio.sleep(0.03)  # A key's repeat rate.
    assert time.monotonic() - began > LONG_ENOUGH_TO_READ and "sysop" in caller.text


@pytest.mark.parametrize("words", ["Your time is up", "damaged"])
@pytest.mark.parametrize("channel", ["usual", "socket"])
async def test_the_door_stays_while_its_parting_words_are_read(site, words, channel):
    if words == "damaged":
        site.data_dir.mkdir()
        site.database.write_text("Not a database. " * 100)
    launch = inherited_socket if channel == "socket" else door_caller
    caller = await launch(site, kind=2 * (channel == "socket"), board="WWIV", time=1)
    await caller.until(lambda: words.encode() in caller.raw, words)
    assert await seconds_until(caller.process.wait(), time.monotonic()) > LONG_ENOUGH_TO_READ


async def test_a_league_caller_has_time_to_read_them_too(site):
    site.configure(idle_seconds=2)
    secret = await add_board(site, "FAR")
    rae = await by_rlogin(await site.serve("--rlogin-port", 0), secret, "[FAR]Rae")
    await rae.sees("idle too long")
    assert await seconds_until(rae.is_let_go(), time.monotonic()) > LONG_ENOUGH_TO_READ


async def test_a_door_with_nobody_on_stdio_says_why_in_the_log(site):
    await (await site.spawn(site.command("door", door32(site)), **NO_STDIO)).wait()
    assert "probably on another channel" in site.log


async def test_a_character_set_that_is_not_confirmed_undoes_itself(site):
    dora = await under_enigma(site)
    await dora.does("oc", r"Γû[^\0]*Press Y")
    await dora.sees(r"█[^\0]*back as it was", patience=TRIAL_SECONDS + 20)
    await dora.does("c", r"Γû[^\0]*Press Y")
    await dora.does("q", r"█[^\0]*Who's on")
    await dora.does("oc", r"Γû[^\0]*Press Y")
    dora.hang_up()
    assert "█" in (await under_enigma(site)).text


async def test_a_confirmed_character_set_is_kept_for_that_way_in_alone(site, server):
    ann = await server.player("Ann", charset="utf-8", answers_probe=False)
    await ann.does("oc", r"█[^\0]*Press Y")
    await ann.does("yb", "Bell +off")
    again = await server.call(charset="utf-8", answers_probe=False)
    assert "█" in (await again.log_in("Ann")).text
    at_the_console = await site.on_pty(site.command("play"), env={"TERM": "ansi"})
    assert "█" in (await at_the_console.log_in("Ann")).text


async def test_a_choice_that_stuck_under_release_1_no_longer_garbles_a_door(site):
    (await under_enigma(site)).hang_up()
    site.sql("""UPDATE players SET options = '{"charset": "utf-8"}'""")
    assert "█" in (await under_enigma(site)).text


@pytest.mark.parametrize("typed", ["utf-8", "cp437"])
async def test_typing_reaches_the_table_in_either_character_set(site, server, typed):
    ann, dora = await server.player("Ann"), await under_enigma(site)
    await tables.start(site, [ann, await dora.stop_animation()])
    dora.press("t")
    for byte in "héllo ß".encode(typed):
        dora.send(bytes([byte]))
    await dora.sees("héllo ß")
    dora.press("\r")
    await ann.sees("héllo ß")
