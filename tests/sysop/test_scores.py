import csv
import io
import re

import pytest

from door.sysop import score_page
from door.term import art
from tests.support.hosts import door_caller, door_player
from tests.support.people import scored
from tests.support.site import eventually

AWKWARD = ["@HANGUP@", "|07x", "%UN", "=1+1", "[red]x", "'; DROP TABLE ledger", "骰子" * 12]


@pytest.fixture
async def awkward_names(store):
    for score, name in enumerate(AWKWARD):
        await scored(store, name, 100 - score)


def is_a_harmless_bulletin(data):
    text = re.sub(rb"\x1b\[[0-9;]*m", b"", data)
    assert not re.search(rb"[@|%\x00-\x1f\xff]", text.replace(b"\r\n", b""))
    return max(map(len, text.split(b"\r\n"))) <= 79 and text.count(b"\r\n") <= 23


async def test_no_database_is_said_and_nothing_is_made(site):
    for command in ("scores", "check", "players", "backup"):
        assert "no database" in await site.error(command)
    assert not site.data_dir.exists()


async def test_names_stay_text_in_every_format(site, awkward_names):
    assert [row["name"] for row in (await site.scores())["scores"]] == AWKWARD
    rows = list(csv.DictReader(io.StringIO(await site.output("scores", "--format", "csv"))))
    assert [row["name"] for row in rows[:5]] == ["'@HANGUP@", "|07x", "%UN", "'=1+1", "[red]x"]
    piped = await site.output("scores")
    assert "\x1b" not in piped and all(name in piped for name in AWKWARD)
    for form in ("ansi", "ascii"):
        shown = await site.output("scores", "--format", form)
        assert is_a_harmless_bulletin(shown.encode(errors="surrogateescape")) and "=1+1" in shown
    terminal = await site.on_pty(site.command("scores"), charset="utf-8", env={"TERM": "xterm"})
    await terminal.sees(r"╭[^\0]*\[red\]x")


async def test_watch_follows_the_jackpot_and_who_is_on(site):
    dora = await door_player(site)
    command = site.command("scores", "--watch")
    watcher = await site.on_pty(command, charset="utf-8", env={"TERM": "xterm"})
    await watcher.sees(r"Jackpot 100[^\0]*Dora +│ At the menu")
    site.load_dice("666", "GG1")
    dora.press("grr")
    await watcher.sees("Jackpot 154 +Dora fed the pot 54")
    watcher.press("\x03")
    assert await watcher.process.wait() == 0


async def test_watch_shows_the_day_that_was_asked_for(site):
    await site.output("motd", "Hello")
    command = site.command("scores", "daily", "--watch", "--day", "2020-01-04")
    watcher = await site.on_pty(command, charset="utf-8", env={"TERM": "xterm"})
    await watcher.sees("2020-01-04")
    watcher.press("\x03")
    assert await watcher.process.wait() == 0


async def test_the_score_page_keeps_a_search_for_the_name_current(board):
    page = await board.store.read(score_page.contents, {"name": "current"})
    assert page["seasons"][0].address == "scores?name=current"


async def test_bulletins_follow_the_standings_even_if_the_door_ends_at_once(site, awkward_names):
    elsewhere = site.directory / "text" / "dice.ans"
    site.configure(groan_bulletin=str(elsewhere), board_name="@EXEC:x@ BBS")
    dora = await door_caller(site)
    await dora.sees("Who's on")
    site.load_dice("666", "666", "666")
    dora.press("gqygrrrsqy\rq")
    assert await dora.process.wait() == 0
    written = [*elsewhere.parent.iterdir(), *(site.data_dir / "bulletins").iterdir()]
    assert {path.stem for path in written} == {"dice", "zilch", "daily", "cup", "fame", "news"}
    assert all(is_a_harmless_bulletin(path.read_bytes()) for path in written)
    assert re.search(r"1 +Dora +162", elsewhere.with_suffix(".asc").read_text("cp437"))
    assert art.parse(elsewhere.read_bytes()).width <= 79


async def test_an_unwritable_bulletin_is_logged_and_play_goes_on(site):
    site.configure(groan_bulletin="/dev/null/scores")
    dora = await door_player(site, "a\x1b[1m\rb")
    await dora.does("gqy", "Final score")
    await eventually(lambda: "Cannot write the bulletin /dev/null/scores" in site.log)
    await dora.does("gr", "Rolled")
    assert (
        "\x1b" not in site.log and (site.data_dir / "dicedoor.log").read_bytes().count(b"\r") == 0
    )


async def test_the_card(site):
    dora = await door_player(site)
    site.load_dice("666", "123", "GG1", "JJJ")
    await dora.does("grsrrqygrsqy\rc", r"Games +2[^\0]*Best +106[^\0]*Average +80.0")
    await dora.sees(r"Jackpots won +1[^\0]*Points fed +6[^\0]*██")
    await dora.does("qfn", "1 +Dora +106")


async def test_the_sysops_art_overrides_ours_unless_it_is_unusable(site):
    own = site.data_dir / "ansi"
    own.mkdir(parents=True)
    sauce = b"\x1a" + b"SAUCE00secret title".ljust(128, b"\0")
    (own / "TITLE.ANS").write_bytes(b"\x1b[2J\x1b[5C\x1b[1;36mOur own \xdb" + b"\r\nx" * 60 + sauce)
    (own / "logo.ans").write_text("█", "utf-8")
    caller = await (await site.serve()).call()
    await caller.sees(r"     Our own █[^\0]*Handle:")
    await caller.sign_up("Ann")
    assert b"secret" not in caller.raw and "████" in caller.text
    assert "Not using logo.ans" in site.log
