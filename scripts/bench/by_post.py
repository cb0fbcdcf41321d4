"""How many calls a game of Zilch by post takes, and how each seat fares. Seeded, and no server."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import mean

from door.games import GAMES
from door.rules.dice import Dice
from door.rules.game import Lineup
from door.rules.zilch.state import ROLL, STOP, ZilchState
from door.screens.zilch import points_behind
from door.settings import Settings
from scripts.bench.effort import Effort
from scripts.bench.report import Row, percentile

SEED = 1
ZILCH = GAMES["zilch"]
PLAYERS = {"master": ("Master", 10_000), "steady": ("350", 20_000)}
MOST_CALLS, MOST_WINS = 5, 52
OUTCOMES = {(0,): "the challenger wins", (1,): "the accepter wins", (0, 1): "tied"}


def run(effort: Effort) -> Iterator[Row]:
    for computer, (name, games) in PLAYERS.items():
        yield from _measure(computer, f"{name} against {name}", games)


def _measure(computer: str, pairing: str, games: int) -> Iterator[Row]:
    chance = Random(SEED)

    def dice(count: int, sides: int) -> tuple[int, ...]:
        return tuple(chance.choices(range(1, sides + 1), k=count))

    endings, calls = zip(*(_play(computer, dice) for _ in range(games)), strict=True)
    yield Row(f"{pairing}, calls a game, mean", mean(calls), "", MOST_CALLS)
    for percent in (5, 95, 100):
        yield Row(f"{pairing}, calls a game, p{percent}", percentile(calls, percent), "")
    winners = Counter(ending.winners for ending in endings)
    for places, outcome in OUTCOMES.items():
        yield Row(f"{pairing}, {outcome}", 100 * winners[places] / games, "%", MOST_WINS)


def _play(computer: str, dice: Dice) -> tuple[ZilchState, int]:
    """With the calls that it took: one each time that the dice change hands."""
    rules, (options, _) = ZILCH.rules, ZILCH.terms_by_post(Settings())
    state: ZilchState = rules.start(options, Lineup((0, 1), (0, 1), 0))
    calls, mover = 0, None
    while not state.is_over:
        calls, mover = calls + (state.current != mover), state.current
        action = rules.computer_action(state, computer)
        if action == STOP and (points_behind(state) or 0) > 0:  # The door warns a person of this.
            action = ROLL
        state = rules.apply(state, state.current, action, dice, 0).state
    return state, calls
