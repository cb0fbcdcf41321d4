"""How many visits a game of Zilch by post takes, and how each seat fares. Seeded, and no server."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import mean

from door.games import GAMES
from door.rules.dice import Dice
from door.rules.game import Lineup
from door.rules.zilch import TURNS_A_VISIT
from door.rules.zilch.state import ROLL, STOP, ZilchState
from door.screens.zilch import points_behind
from door.settings import Settings
from scripts.bench.effort import Effort
from scripts.bench.report import Row, percentile

SEED = 1
ZILCH = GAMES["zilch"]
PLAYERS = {"master": ("Master", 2000), "steady": ("350", 10_000)}  # The Master is slow to ask.
OUTCOMES = {(0,): "the challenger wins", (1,): "the accepter wins", (0, 1): "tied"}


def run(effort: Effort) -> Iterator[Row]:
    for computer, (name, games) in PLAYERS.items():
        yield from _measure(computer, f"{name} against {name}", games)


def _measure(computer: str, pairing: str, games: int) -> Iterator[Row]:
    chance = Random(SEED)

    def dice(count: int, sides: int) -> tuple[int, ...]:
        return tuple(chance.choices(range(1, sides + 1), k=count))

    endings = [_play(computer, dice) for _ in range(games)]
    visits = [ending.turns // (2 * TURNS_A_VISIT) for ending in endings]
    yield Row(f"{pairing}, visits each, mean", mean(visits), "")
    for percent in (5, 95, 100):
        yield Row(f"{pairing}, visits each, p{percent}", percentile(visits, percent), "")
    winners = Counter(ending.winners for ending in endings)
    for places, outcome in OUTCOMES.items():
        yield Row(f"{pairing}, {outcome}", 100 * winners[places] / games, "%")


def _play(computer: str, dice: Dice) -> ZilchState:
    rules, (options, _) = ZILCH.rules, ZILCH.terms_by_post(Settings())
    state: ZilchState = rules.start(options, Lineup((0, 1), (0, 1), 0))
    while not state.is_over:
        action = rules.computer_action(state, computer)
        if action == STOP and (points_behind(state) or 0) > 0:  # The door warns a person of this.
            action = ROLL
        state = rules.apply(state, state.current, action, dice, 0).state
    return state
