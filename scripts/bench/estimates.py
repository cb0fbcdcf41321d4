"""Where the table does not reach: how the Master does there, and how true its estimates are."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import fmean

from door.rules.dice import Faces
from door.rules.zilch import winning
from door.rules.zilch.computers import Policy
from door.rules.zilch.scoring import DICE, SIDES, STEP, score_keep
from door.rules.zilch.state import Choice, Position, Race
from scripts.bench import rivals
from scripts.bench.effort import Effort
from scripts.bench.matches import SEED, share, with_error
from scripts.bench.report import Row
from scripts.bench.zilch_games import STANDARD, Playing, lightly, play_together, seeded_dice

CASES = {
    "three players": (3, STANDARD, 2400),
    "six players": (6, STANDARD, 900),
    "to 3,000": (2, Race(target=3_000), 10_000),
    "to 20,000": (2, Race(target=20_000), 800),
}
GAMES_BY_POST = 4000
BANDS = 5


def run(effort: Effort) -> Iterator[Row]:
    for name, case in CASES.items():
        yield from measure(name, *case, rivals.best_points)
    yield by_post()


def by_post() -> Row:
    """No computer plays by post, so these are two who play for points. It is noted at each bank."""
    dice, forecasts = seeded_dice(SEED), [list[float]() for _ in range(GAMES_BY_POST)]

    def noting(game: int, position: Position) -> Choice:
        choice = rivals.best_points(position)
        if not choice.rolls_on:
            total = (position.turn_points + score_keep(choice.keep)) // STEP
            forecasts[game] += winning.after_banking(position.race, range(total, total + 1))
        return choice

    def seated(game: int) -> list[Policy]:
        return [partial(noting, game), rivals.best_points][:: -1 if game % 2 else 1]

    games = (lightly(seated(game), dice, Race(visit=5)) for game in range(GAMES_BY_POST))
    shares = [share(scores, game % 2) for game, scores in enumerate(play_together(games))]
    return calibration("by post: ", forecasts, shares)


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
    yield with_error(f"{name}, {games:,} games: score against best points", scores)
    yield calibration("  ", forecasts, own)


def calibration(name: str, forecasts: list[list[float]], shares: list[float]) -> Row:
    misses = defaultdict(list)
    for chances, outcome in zip(forecasts, shares, strict=True):
        for chance in chances:
            misses[min(int(chance * BANDS), BANDS - 1)].append(outcome - chance)
    gaps = [100 * fmean(misses[band]) for band in sorted(misses)]
    listed = " ".join(f"{gap:+.1f}" for gap in gaps)
    return Row(f"{name}results less estimates ({listed}), worst", max(map(abs, gaps)), "%")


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
