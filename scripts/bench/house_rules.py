"""The coach and the Master under other rules than the standard ones. Seeded, and no server."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from door.rules.zilch import computers, house, winning
from door.rules.zilch.scoring import RuleSet
from door.rules.zilch.state import Choice, Footing, Position, Race
from scripts.bench.effort import Effort
from scripts.bench.estimates import calibration
from scripts.bench.matches import SEED, share
from scripts.bench.report import Row, percentile
from scripts.bench.zilch_games import lightly, play_together, seeded_dice

SETS = ("farkle", "plain")
GAMES, LEAST_WON = 20_000, 60
SELF_PLAY_GAMES = 2_000
FIRST_ADVICE_MS, LATER_ADVICE_MS = 1000, 25
ROLL = (1, 1, 3, 4, 5, 6)


def run(effort: Effort) -> Iterator[Row]:
    for name in SETS:
        rules = RuleSet.of(house.SHIPPED[name])
        with ProcessPoolExecutor(1, get_context("spawn")) as new_process:
            first, *later = new_process.submit(_times_of_advice, rules).result()
        yield Row(f"{name}: the first advice", first, "ms", FIRST_ADVICE_MS)
        for percent in (50, 100):
            taken = percentile(later, percent)
            yield Row(f"{name}: later advice, p{percent}", taken, "ms", LATER_ADVICE_MS)
    for name in SETS:
        terms = Race(rules=RuleSet.of(house.SHIPPED[name]))
        yield _against_steady(name, terms)
        yield _against_itself(name, terms)


def _times_of_advice(rules: RuleSet) -> list[float]:
    """Each is for scores that have not been met, so its turn must be solved."""
    taken = []
    for own in range(0, 10_000, 1000):
        for rival in range(0, 10_000, 1000):
            race = Race(Footing(own, own > 0), (Footing(rival, rival > 0),), rules=rules)
            began = time.perf_counter()
            winning.options(Position(ROLL, 0, race))
            taken.append(1000 * (time.perf_counter() - began))
    return taken


def _against_steady(name: str, terms: Race) -> Row:
    """The Master goes first in every other game."""
    dice, players = seeded_dice(SEED), [winning.best_choice, computers.POLICIES["steady"]]
    games = (lightly(players[:: -1 if game % 2 else 1], dice, terms) for game in range(GAMES))
    wins = sum(share(scores, game % 2) == 1 for game, scores in enumerate(play_together(games)))
    what = f"{name}: Master against 350, {GAMES:,} games, not won"
    return Row(what, 100 - 100 * wins / GAMES, "%", 100 - LEAST_WON)


def _against_itself(name: str, terms: Race) -> Row:
    """The first player's chance is noted as each of its turns begins."""
    dice, forecasts = seeded_dice(SEED), [list[float]() for _ in range(SELF_PLAY_GAMES)]

    def noting(chances: list[float], position: Position) -> Choice:
        if not position.turn_points:
            chances.append(winning.chance(position))
        return winning.best_choice(position)

    seatings = ([partial(noting, chances), winning.best_choice] for chances in forecasts)
    results = play_together(lightly(players, dice, terms) for players in seatings)
    return calibration(f"{name}: ", forecasts, [share(scores, 0) for scores in results])
