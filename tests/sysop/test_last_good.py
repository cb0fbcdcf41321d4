"""A mistake in dicedoor.toml is the sysop's news, and shuts nobody out."""

import subprocess

import pytest

from door import settings
from door.errors import DoorError
from door.games import GAMES
from door.plugin import settings_of
from door.settings import Settings
from tests.support.hosts import door_caller, door_player

MISTAKE = "Did you mean groan_turns?"


def in_force(site, text=None):
    if text is not None:
        site.data_dir.mkdir(exist_ok=True)
        (site.data_dir / "dicedoor.toml").write_text(text)
    return settings.load(site.data_dir, settings_of(GAMES))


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


async def test_with_nothing_to_go_on_a_file_that_is_not_toml_is_refused_in_one_line(site):
    site.data_dir.mkdir()
    (site.data_dir / "dicedoor.toml").write_text("signup = false", "utf-16")
    await (await door_caller(site)).sees("Save it again with")
    assert "Save it again with UTF-8" in await site.error("serve", "--port", 0)
    assert "FAILED   Settings" in (await site.run("doctor")).stdout
    assert not site.database.exists()


def test_each_right_value_is_used_and_a_wrong_one_keeps_its_last(site):
    found = in_force(site, 'signup = false\nport = "x"\nseasons = "never"\n')
    assert found.settings == Settings(signup=False, seasons="never")
    assert "port must be" in found.warning and "keeps its default" in found.warning
    in_force(site, "port = 23\ncoach = false")
    found = in_force(site, 'signup = false\nport = "x"')
    assert found.settings == Settings(signup=False, port=23)
    assert "keeps its last good value" in found.warning
    assert in_force(site, "?").settings == found.settings


@pytest.mark.parametrize("text", ["singup = false", "[board]\nsignup = false", "signup = False"])
def test_a_slip_in_its_own_line_does_not_reopen_sign_up(site, text):
    in_force(site, "signup = false")
    assert in_force(site, text).settings == Settings(signup=False)


@pytest.mark.parametrize("left", [None, b"", b"\xef\xbb\xbf\r\n", bytes(20)])
def test_a_file_that_is_empty_or_missing_for_a_while_changes_nothing(site, left):
    chosen = in_force(site, 'signup = false\nboard_name = "Zo\\u00eb \\"\\U0001f3b2\\""').settings
    assert chosen.board_name == 'Zoë "🎲"'
    path = site.data_dir / "dicedoor.toml"
    path.unlink() if left is None else path.write_bytes(left)
    for _ in range(2):
        found = in_force(site)
        assert found.settings == chosen and "last good settings are used" in found.warning


async def test_going_back_to_the_defaults_on_purpose(site):
    in_force(site, "signup = false")
    (site.data_dir / "dicedoor.toml").unlink()
    copy = site.data_dir / settings.LAST_GOOD_NAME
    assert f"To go back to the defaults, delete {copy}" in await site.error("config")
    copy.unlink()
    assert "signup = true" in await site.output("config")
    assert in_force(site, "?").settings == Settings()
    in_force(site, "signup = false")
    assert in_force(site, "# signup = false") == (Settings(), "")


def test_a_damaged_copy_is_not_used(site):
    in_force(site, "coach = false")
    (site.data_dir / settings.LAST_GOOD_NAME).write_text("?")
    with pytest.raises(DoorError, match=r"dicedoor\.toml: .*in: daily"):
        in_force(site, "daily")


async def test_the_sysop_menu_tells_of_a_mistake(site):
    site.configure(groan_turns="many")
    boss = await door_player(site, "Boss", level=255)
    assert "mistake" not in boss.text
    await boss.does("s", "dicedoor.toml has a mistake")
