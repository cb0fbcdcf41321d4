"""The real dice, as the games draw them, against chi-squared.

These rolls cannot be seeded. Each of the 80 or so tallies has under one chance in a billion of
failing when the dice are fair, so the whole file has under one in ten million.
"""

import inspect
import math
import random
from collections import Counter
from itertools import combinations, product

import pytest

from door.cli import main
from door.games import GAMES
from door.matches import lobby, play, seating
from door.rules.game import Action
from door.rules.zilch import SEATS, turns
from door.rules.zilch.state import Tally, Turn, ZilchState
from door.scores.opening import open_store
from door.settings import Settings
from tests.support.people import enrol

FALSE_ALARM = 1e-9
ROLLS = 10_000
DRAWS = 1000


def fits(seen, possible):
    """Whether every possible outcome, and no other, comes up about equally often."""
    counts, expected = Counter(seen), len(seen) / len(possible)
    chi_squared = sum((counts[outcome] - expected) ** 2 / expected for outcome in possible)
    # Laurent and Massart's bound on the upper tail, which errs on the side of fewer alarms.
    freedom, rarity = len(possible) - 1, -math.log(FALSE_ALARM)
    threshold = freedom + 2 * math.sqrt(freedom * rarity) + 2 * rarity
    return set(counts) == set(possible) and chi_squared < threshold


def are_fair(rolls, sides):
    """Each die alone, and each pair, since all the dice of a roll are cut from one number."""
    faces, dice = range(1, sides + 1), list(zip(*rolls, strict=True))
    pairs = [list(zip(*pair, strict=True)) for pair in combinations(dice, 2)]
    return all(fits(die, faces) for die in dice) and all(
        fits(pair, list(product(faces, faces))) for pair in pairs
    )


def groan_rolls(tx, player_id):
    match = lobby.play_alone(tx, "groan", player_id)
    return [play.apply(tx, match, 0, Action("roll")).state.dice for _ in range(ROLLS)]


def zilch_rolls(tx, count):
    turn = Turn((1,) * 6, selected=tuple(range(6 - count))) if count < 6 else Turn()
    state = ZilchState({0: Tally(), 1: Tally()}, 0, turn=turn)
    return [turns.roll(state, tx.dice).events[0].dice for _ in range(ROLLS)]


def first_players(tx, match):
    return [seating.begin(tx, match).state.current for _ in range(DRAWS)]


@pytest.fixture
async def store(site):
    """With the dice that the command gives it."""
    dice = inspect.signature(main).parameters["dice"].default
    async with open_store(site.data_dir, Settings(), GAMES, dice) as store:
        yield store


async def test_groan(store):
    rolls = await store.write(groan_rolls, await enrol(store, "Ann"))
    assert len(rolls[0]) == 3 and are_fair(rolls, 8)


@pytest.mark.parametrize("count", range(1, 7))
async def test_zilch(store, count):
    rolls = await store.read(zilch_rolls, count)
    assert len(rolls[0]) == count and are_fair(rolls, 6)


async def test_the_draw_for_first_player(store):
    match = await store.write(lobby.open_table, "zilch", await enrol(store, "Ann"))
    for _ in range(SEATS - 1):
        match = await store.write(seating.seat_computer, match)
        assert fits(await store.write(first_players, match), list(match.seats))


@pytest.mark.parametrize(
    "load",
    [
        lambda roll, chance: (*roll[:-1], 8 if chance < 0.05 else roll[-1]),
        lambda roll, chance: (min(roll[0], 7), *roll[1:]),
        lambda roll, chance: (roll[1] if chance < 0.1 else roll[0], *roll[1:]),
    ],
    ids=["one roll in twenty is forced", "a face never shows", "one die follows another"],
)
async def test_a_loaded_die_is_caught(site, load):
    chance = random.Random(1)

    def loaded(count, sides):
        return load([chance.randint(1, sides) for _ in range(count)], chance.random())

    async with open_store(site.data_dir, Settings(), GAMES, loaded) as store:
        assert not are_fair(await store.write(groan_rolls, await enrol(store, "Ann")), 8)
