"""Doors under stand-ins for particular hosts, each behaving as that host's source does."""

import shutil

import pytest

from tests.support.cases import CASES
from tests.support.home_computers import Commodore
from tests.support.hosts import BARE_ENVIRONMENT, NO_STDIO, at_a_bbs, door32
from tests.support.site import posix_only

pytestmark = posix_only


def with_handle(site, case, handle):
    node = shutil.copytree(CASES / "dropfiles" / case, site.directory / "node")
    [path] = node.glob("[dD]*")
    kind, _, rest = path.read_bytes().split(b"\n", 2)
    path.write_bytes(b"%s\n%d\r\n%s" % (kind, handle, rest))
    return path


async def under_synchronet(site, case, *flags, edit=("", ""), **terminal):
    """Its dropfile is away from the node's directory, as when it goes in the door's own."""
    caller = await at_a_bbs(site, **terminal)
    handle = caller.hosts_end.fileno()
    path = with_handle(site, case, handle).rename(site.directory / "DOOR32.SYS")
    described = site.directory / "node" / "terminal.ini"
    described.write_text(described.read_text().replace(*edit))
    env = {**BARE_ENVIRONMENT, "SBBSNODE": str(described.parent)}
    await site.spawn(site.command("door", path, *flags), pass_fds=[handle], env=env, **NO_STDIO)
    return caller


class TranslatedCommodore(Commodore):
    ARROW_KEYS = "\x1e\n\x06\x1d"

    def code_for(self, key):
        return {"\x1b": 0x03}.get(key, ord(key))


@pytest.mark.parametrize("flags", [[], ["--untranslated"]])
async def test_synchronets_narrow_caller_gets_a_narrow_screen(site, flags):
    carol = await under_synchronet(site, "synchronet-40", *flags)
    await carol.sees(r"█[^\0]*Who's on")
    await carol.does("i", "Roll three dice")
    assert max(map(len, carol.text.splitlines())) < 40


async def test_synchronets_commodore_gets_colour_and_its_keys_arrive_as_ascii(site):
    pet = await under_synchronet(
        site, "synchronet-petscii", "--untranslated", kind=TranslatedCommodore
    )
    await pet.sees("Who's on")
    await pet.does("\x1b[B\r", "Play the Master")
    await pet.does("qnoHi there", "Say: Hi there")
    assert not pet.mishaps and b"\x1b" not in pet.raw and b"\x9e" in pet.raw


async def test_with_an_older_entry_it_gets_plain_text_that_fits(site):
    pet = await under_synchronet(site, "synchronet-petscii")
    await pet.sees("Who's on")
    assert b"\x1b" not in pet.raw and max(map(len, pet.text.splitlines())) < 40


@pytest.mark.parametrize(
    ("flags", "sent_as"), [([], "cp437"), (["--untranslated"], "utf-8")], ids=["converts", "binary"]
)
async def test_synchronets_utf_8_caller_is_converted_for_once(site, flags, sent_as):
    edit = ("CP437", "UTF-8")
    carol = await under_synchronet(site, "synchronet-40", *flags, edit=edit, charset=sent_as)
    await carol.sees(r"██▀▀█▄[^\0]*Who's on")


async def test_under_magickas_stdio_the_door_leaves_the_socket_to_the_host(site):
    socket_caller = await at_a_bbs(site)
    handle = socket_caller.hosts_end.fileno()
    command = site.command("door", with_handle(site, "magicka", handle))
    maggie = await site.on_pty(command, pass_fds=[handle])
    await maggie.sees("Who's on")
    await maggie.does("gr", "Rolled")
    assert not socket_caller.raw


async def test_without_it_the_caller_is_on_the_socket_and_the_terminal_is_the_sysops(site):
    maggie = await at_a_bbs(site)
    handle = maggie.hosts_end.fileno()
    command = site.command("door", with_handle(site, "magicka", handle))
    console = await site.on_pty(command, pass_fds=[handle], controlling=False)
    await maggie.sees("Who's on")
    await maggie.does("gr", "Rolled")
    assert not console.raw


async def test_a_short_page_length_is_not_a_short_screen(site):
    lines = (CASES / "dropfiles/wwiv/door.sys").read_bytes().split(b"\n")
    lines[20] = b"19\r"
    (path := site.directory / "DOOR.SYS").write_bytes(b"\n".join(lines))
    await (await site.on_pty(site.command("door", path))).sees(r"████[^\0]*Who's on")


@pytest.mark.parametrize(
    ("board", "variables", "is_limited"),
    [
        ("ViSiON/3 BBS", {}, False),
        ("Renamed", {"BBS_USERHANDLE": "Dora", "BBS_TIMELEFT": "0"}, False),
        ("Another", {}, True),
    ],
)
async def test_no_minutes_is_no_limit_under_vision_3_alone(site, board, variables, is_limited):
    command = site.command("door", door32(site, board=board, time=0))
    dora = await site.on_pty(command, env=BARE_ENVIRONMENT | variables)
    await dora.sees("Who's on")
    assert ("min left" in dora.text) == is_limited
