import re
import tomllib

import pytest

from door import settings
from door.errors import DoorError
from door.games import GAMES
from door.plugin import settings_of
from door.settings import Settings
from tests.support.hosts import door_caller, door_player

CLEAN = 'groan_turns = 5\nboard_name = "Café"\n'


def load(tmp_path, data):
    (path := tmp_path / "dicedoor.toml").write_bytes(data)
    found = settings.parse(path, settings.read(path), settings_of(GAMES))
    for mistake in found.mistakes.values():
        raise DoorError(mistake)
    return settings.of(found.right)


async def test_config_writes_every_default_once_and_shows_what_is_in_force(site):
    assert "Wrote" in await site.output("config")
    path = site.data_dir / "dicedoor.toml"
    defaults = Settings().in_force(settings_of(GAMES))
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", path.read_text())
    assert {*tomllib.loads(uncommented), "zilch_house_rules"} == set(defaults)
    assert load(site.data_dir, uncommented.encode()).in_force(settings_of(GAMES)) == defaults
    path.write_text(CLEAN)
    shown = await site.output("config")
    assert "groan_turns = 5  # changed" in shown and path.read_text() == CLEAN


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    notepad = CLEAN.replace("\n", "\r\n").rstrip().encode("utf-8-sig")
    assert load(tmp_path, notepad) == Settings(board_name="Café", of_games={"groan_turns": 5})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            b"[zilch_house_rules.a]\nstrait = 50",
            "in .zilch_house_rules.a., there is no rule 'strait'",
        ),
        (b"[zilch_house_rules.a]\none = 75", "one must be a multiple of 50"),
        (b"[zilch_house_rules.a]\none = true", "one must be a multiple of 50"),
        (b"[zilch_house_rules.a]\nmore_alike = [50]", "four, five and six alike"),
        (b"[zilch_house_rules.a]\nleast_bank = 9000", "least_bank .* could never end"),
        (b"[zilch_house_rules.a]\ngroan_turns = 5", "must come above the first"),
        (b"[zilch_house_rules.farkle]\none = 50", "a set that ships"),
        (b"[zilch_house_rules]\none = 50", "needs a section with its name"),
        (b"[zilch_house_rule.a]\none = 50", "Did you mean zilch_house_rules"),
        (b'zilch_rules = "farkel"', 'zilch_rules must be one of "zilch", "farkle", "plain"'),
        (
            b"[zilch_house_rules.a]\none = 0\nfive = 0\nthree_ones = 0\nstraight = 0\n"
            b"three_pairs = 0\nnothing = 0",
            "nothing scores",
        ),
        (b"daily = true\ndaily = false", "in the file twice"),
        (b"groan_turn = 5", "no setting 'groan_turn'. Did you mean groan_turns"),
        (b'groan_turns = "5"', "groan_turns must be a whole number from 1 to 99"),
        (b"groan_turns = 0", "from 1 to 99"),
        (b"port = true", "port must be a whole number"),
        (b'signup = "no"', "true or false"),
        (b'seasons = "weekly"', '"monthly" or "never"'),
        (b'time_zone = "Mars/Olympus"', "Europe/London"),
        (b'web_origins = "x"', "a list"),
        (b'web_origins = ["dice.example"]', "https://"),
        (b'trusted_addresses = ["10.1.2.3/8"]', "addresses or subnets"),
        (b'proxy_protocol_from = ["proxy.example"]', "addresses or subnets"),
        (b"web_proxies = [1]", "addresses or subnets"),
        (rb'fame_bulletin = "C:\sbbs\text"', "in single quotes"),
        (rb'fame_bulletin = "C:\bbs\text"', "in single quotes"),
        (b"coach = yes\n", "in: coach = yes"),
        (b"[groan]\nturns = 5", "is not a section"),
        (b"\nboard_name = Joe's", "line 2"),
        (CLEAN.encode("utf-16"), "Save it again with UTF-8"),
        ("coach =\xa0true".encode(), r"in: coach =<U\+00A0>true.*no-break space"),
        ("\r\ncoach\u200b = true".encode(), "line 2.*zero width space"),
        ("board_name = \u201cJoe\u201d".encode(), "left double quotation mark"),
        ('seasons = "never\xa0"'.encode(), "no-break space"),
        (b"# Mine\rcoach = true\r", "Windows line endings"),
        (b"port = " + b"[" * 5000, "too many brackets"),
        (b"#" * 100_000, "over 64 KB"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_mistake_names_the_key_and_the_fix(tmp_path, data, message):
    with pytest.raises(DoorError, match=f"dicedoor.toml: .*{message}"):
        load(tmp_path, data)


@pytest.mark.parametrize("before", ["zilch", "farkle"])
def test_the_boards_rules_are_never_a_set_that_was_left_out(tmp_path, before):
    (tmp_path / "dicedoor.toml").write_text(f'zilch_rules = "{before}"')
    settings.load(tmp_path, settings_of(GAMES))
    (tmp_path / "dicedoor.toml").write_text('zilch_rules = "a"\n[zilch_house_rules.a]\none = 3\n')
    in_force, warning = settings.load(tmp_path, settings_of(GAMES))
    assert in_force.of_games["zilch_rules"] == before and "one must be" in warning


async def test_config_tries_the_bulletins_paths(site, store):
    site.configure(fame_bulletin=f"{site.directory}/text/", groan_bulletin="/dev/null/x")
    assert "Cannot write the bulletin /dev/null/x" in await site.output("config")
    assert (site.directory / "text" / "fame.ans").exists()


async def test_a_game_keeps_its_rules_and_the_instructions_show_the_boards(site):
    site.configure(groan_turns=7)
    await (await door_player(site)).does("g", "Turns Left +7")
    site.configure(groan_turns=3, jackpot_seed=250, zilch_target=5000, groan_games_a_day=2)
    dora = await door_caller(site)
    await dora.sees("Turns Left +7")
    await dora.does("qyg", "Turns Left +3")
    await dora.does("qyg", "allows 2 games a day")
    await dora.does("\ri", r"3 turns[^\0]*at 250[^\0]*2 games a day")
    await dora.does("n", "race is to 5000")
