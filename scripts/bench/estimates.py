"""Where the table does not reach: how the Master does there, and how true its estimates are."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from statistics import fmean

from door.core.dice import Faces
from door.games.zilch.computers import Policy
from door.games.zilch.odds import winning
from door.games.zilch.rules.position import Choice, Position, Race
from door.games.zilch.rules.scoring import DICE, SIDES
from scripts.bench import rivals
from scripts.bench.effort import Effort
from scripts.bench.matches import SEED, share, with_error
from scripts.bench.report import Row
from scripts.bench.zilch_games import STANDARD, Playing, lightly, play_together

CASES = {
    "three players": (3, STANDARD, 2400),
    "six players": (6, STANDARD, 900),
    "to 3,000": (2, Race(target=3_000), 10_000),
    "to 20,000": (2, Race(target=20_000), 800),
    "by post": (2, Race(visit=5), 1000),
}
BANDS = 5


def run(effort: Effort) -> Iterator[Row]:
    with rivals.first_master() as first_master:
        for name, case in CASES.items():
            yield from measure(name, *case, first_master)


def measure(name: str, players: int, rules: Race, games: int, rival: Policy) -> Iterator[Row]:
    """One Master among its rivals, in each seat by turns.

    Each game is played again on the same dice with a rival in that seat, whose share must average
    one in so many players. Taking the difference leaves far less to luck.
    """
    forecasts = [list[float]() for _ in range(games)]

    def seated(game: int) -> list[Policy]:
        def master(position: Position) -> Choice:
            if not position.turn_points:
                forecasts[game].append(winning.chance(position))
            return winning.best_choice(position)

        return [master if place == game % players else rival for place in range(players)]

    def shares(seating: Callable[[int], list[Policy]]) -> list[float]:
        results = play_together(
            _on_its_own_dice(game, seating(game), rules) for game in range(games)
        )
        return [share(scores, game % players) for game, scores in enumerate(results)]

    own, rivals_own = shares(seated), shares(lambda _: [rival] * players)
    scores = [1 / players + one - other for one, other in zip(own, rivals_own, strict=True)]
    yield with_error(f"{name}, {games:,} games: score against 1.0's", scores)
    misses = defaultdict(list)
    for chances, outcome in zip(forecasts, own, strict=True):
        for chance in chances:
            misses[min(int(chance * BANDS), BANDS - 1)].append(outcome - chance)
    gaps = [100 * fmean(misses[band]) for band in sorted(misses)]
    listed = " ".join(f"{gap:+.1f}" for gap in gaps)
    yield Row(f"  results less estimates ({listed}), worst", max(map(abs, gaps)), "%")


def _on_its_own_dice(game: int, policies: list[Policy], rules: Race) -> Playing:
    """Each turn's dice are the same, however many the earlier turns used."""
    chance, faces = Random(), range(1, SIDES + 1)

    def dice(count: int, sides: int) -> Faces:
        return tuple(sorted(chance.choices(faces, k=DICE)[:count]))

    playing = lightly(policies, dice, rules)
    for turn in count():
        try:
            yield next(playing)
        except StopIteration as end:
            return end.value
        chance.seed(f"{SEED} {game} {turn}")
