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
from door.games.zilch.rules import seating, turns
from door.games.zilch.rules.table import SEATS, Rules, Seat, Table, Turn
from door.settings import Settings
from door.store import groan
from door.store.store import Store
from tests.support.people import enrol

FALSE_ALARM = 1e-9
ROLLS = 10_000
DRAWS = 3000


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
    groan.begin_or_resume(tx, player_id)
    tx.run("SAVEPOINT before_rolling")
    rolls = []
    for _ in range(ROLLS):
        rolls.append(groan.roll(tx, player_id).game.last.faces)
        tx.run("ROLLBACK TO before_rolling")  # So that the game never ends.
    return rolls


def table_of(players):
    table = Table(Rules(10_000, 500, 45))
    for player in range(1, players + 1):
        table = seating.join(table, Seat(f"P{player}", player))
    return table


def zilch_rolls(tx, count):
    table = seating.start(table_of(2), tx.dice)
    if count < 6:
        table = table.but(turn=Turn((1,) * 6, selected=tuple(range(6 - count))))
    after = (turns.roll(table, table.current, tx.dice) for _ in range(ROLLS))
    return [next(news.dice for news in rolled.happenings if news.dice) for rolled in after]


def first_players(tx, table):
    return [seating.start(table, tx.dice).current for _ in range(DRAWS)]


@pytest.fixture
async def store(site):
    """With the dice that the command gives it."""
    dice = inspect.signature(main).parameters["dice"].default
    async with Store.open(site.data_dir, Settings(), dice) as store:
        yield store


async def test_groan(store):
    rolls = await store.write(groan_rolls, await enrol(store, "Ann"))
    assert len(rolls[0]) == 3 and are_fair(rolls, 8)


@pytest.mark.parametrize("count", range(1, 7))
async def test_zilch(store, count):
    rolls = await store.read(zilch_rolls, count)
    assert len(rolls[0]) == count and are_fair(rolls, 6)


async def test_the_draw_for_first_player(store):
    for players in range(2, SEATS + 1):
        table = table_of(players)
        assert fits(await store.read(first_players, table), list(table.contenders()))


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

    async with Store.open(site.data_dir, Settings(), loaded) as store:
        assert not are_fair(await store.write(groan_rolls, await enrol(store, "Ann")), 8)
