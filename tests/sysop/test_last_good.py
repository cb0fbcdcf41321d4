"""A mistake in dicedoor.toml is the sysop's news, and shuts nobody out."""

import subprocess

from door import last_good
from door.core.plugin import settings_of
from door.games import GAMES
from door.settings import Settings
from tests.support.hosts import door_caller, door_player

MISTAKE = "Did you mean groan_turns?"


def in_force(site, text=None):
    if text is not None:
        site.data_dir.mkdir(exist_ok=True)
        (site.data_dir / "dicedoor.toml").write_text(text)
    return last_good.load(site.data_dir, settings_of(GAMES))


async def test_doors_go_on_as_they_were_and_the_log_is_told_once(site):
    site.configure(groan_turns=7)
    await door_player(site, "Ann")
    site.configure(groan_turn=3)
    for name in ("Bob", "Cat"):
        caller = await door_player(site, name)
        await caller.does("g", "Turns Left +7")
        assert b"toml" not in caller.raw
    assert site.log.count(MISTAKE) == 1
    site.configure(groan_turns=3)
    await (await door_player(site, "Dan")).does("g", "Turns Left +3")


async def test_a_server_starts_and_says_so_to_the_sysop_alone(site):
    site.configure(groan_turns=7)
    await site.output("config")
    site.configure(groan_turn=3)
    server = await site.serve(stderr=subprocess.PIPE)
    assert MISTAKE.encode() in await server.process.stderr.readline() and MISTAKE in site.log
    ann = await server.player("Ann")
    await ann.does("g", "Turns Left +7")
    assert b"toml" not in ann.raw


async def test_commands_work_and_warn_and_those_that_check_fail(site, store):
    assert store.settings_mistake() == ""
    site.configure(groan_turn=3)
    assert MISTAKE in store.settings_mistake()
    for command, status in (("who", 0), ("scores", 0), ("check", 1), ("config", 1)):
        ran = await site.run(command)
        assert (ran.returncode, ran.stderr.count(MISTAKE)) == (status, 1), ran
        assert MISTAKE not in ran.stdout and "restore" not in ran.stdout


async def test_a_first_door_starts_on_a_file_that_is_not_even_text(site):
    site.data_dir.mkdir()
    (site.data_dir / "dicedoor.toml").write_text("coach = false", "utf-16")
    await (await door_caller(site)).sees("Who's on")
    assert "Save it again with UTF-8" in site.log


def test_with_no_good_copy_the_lines_that_are_right_still_hold(site):
    found = in_force(site, 'signup = false\nboard_name = Joe\nport = "x"\nseasons = "never"\n')
    assert found.settings == Settings(signup=False, seasons="never")
    assert "line 2" in found.warning and "defaults for the rest" in found.warning
    found = in_force(site, 'web_proxies = [\n"::1",\n]\nprot = 1')
    assert found.settings == Settings(web_proxies=("::1",))


def test_a_copy_that_is_damaged_or_out_of_date_is_not_used(site):
    in_force(site, "coach = false")
    assert in_force(site, "daily = false\n?").settings == Settings(coach=False)
    (site.data_dir / last_good.FILE_NAME).write_text("?")
    assert in_force(site).settings == Settings(daily=False)
    in_force(site, "coach = false")
    (site.data_dir / "dicedoor.toml").unlink()
    assert in_force(site) == (Settings(), "")
    assert in_force(site, "?").settings == Settings()


async def test_the_sysop_menu_tells_of_a_mistake(site):
    site.configure(groan_turns="many")
    boss = await door_player(site, "Boss", level=255)
    assert "mistake" not in boss.text
    await boss.does("s", "dicedoor.toml has a mistake")
