"""Looking back on a game: how much of the result was luck, and how much was the player."""

from collections.abc import Sequence
from typing import NamedTuple

from door.games.groan import rules as groan
from door.games.groan.odds import analysis as groan_odds
from door.games.groan.rules import Outcome
from door.games.zilch.odds import analysis as zilch_odds
from door.games.zilch.odds.analysis import Measure
from door.games.zilch.rules.position import Choice, Position
from door.games.zilch.rules.table import Rules, Seat
from door.strategy import coach

MISTAKES_SHOWN = 3
# Choices in Zilch that are closer than this to the best are not held against anybody.
ZILCH_TOLERANCE = {Measure.POINTS: 0.5, Measure.TURNS: 0.005, Measure.CHANCE: 0.001}
# Roughly: a turn is worth 600 points, and a turn's lead a tenth of a game.
_TURNS_A_UNIT = {Measure.POINTS: 1 / 600, Measure.TURNS: 1, Measure.CHANCE: 10}


class Split(NamedTuple):
    """In points: expected + luck - cost = result. In turns, where less is more, the signs swap."""

    unit: str
    expected: float
    luck: float
    cost: float
    result: float


class Mistake(NamedTuple):
    situation: str
    better: str
    cost: str


class Review(NamedTuple):
    progress: list[tuple[int, int]]  # Step by step: the points that were safe, and those at risk.
    split: Split | None = None  # None where the odds tables do not reach.
    choices: int = 0
    good_choices: int = 0
    mistakes: Sequence[Mistake] = ()


def of_groan(turns: int, history: str) -> Review:
    moves = list(groan.replay(turns, history))
    progress = [(after.saved, after.current) for _, _, after in moves]
    known = [odds for game, pot, _ in moves if (odds := groan_odds.odds(game, pot))]
    if len(known) < len(moves) or not moves:
        return Review(progress)
    final = moves[-1][2].saved
    prospects = [*(odds.best for odds in known), final]
    luck = cost = 0.0
    choices, mistakes = 0, []
    for (game, pot, after), odds, prospect in zip(moves, known, prospects[1:], strict=True):
        assert after.last
        action = {Outcome.SAVED: "Save", Outcome.QUIT: "Quit"}.get(after.last.outcome, "Roll")
        ranked = coach.ranked_actions(odds)
        lost = odds.best - dict(ranked)[action]
        cost += lost
        luck += prospect - dict(ranked)[action]
        is_mistake = lost > groan_odds.tolerance(pot)
        choices += is_mistake or game.current > 0  # With nothing to save, rolling is no decision.
        if is_mistake:
            turn = turns - game.turns_left + 1
            situation = f"Turn {turn}: {action} with {game.current} at risk"
            mistakes.append((lost, Mistake(situation, ranked[0][0], f"{lost:.1f} points")))
    split = Split("points", prospects[0], luck, cost, final)
    return Review(progress, split, choices, choices - len(mistakes), _costliest(mistakes))


class Verdict(NamedTuple):
    """One choice in Zilch, against the best that there was."""

    measure: Measure
    choice: Choice
    best: Choice
    cost: float

    @property
    def is_mistake(self) -> bool:
        return self.cost > ZILCH_TOLERANCE[self.measure]


class Decision(NamedTuple):
    turn: int
    position: Position
    verdict: Verdict | None  # None with no odds, no alternative, or a clock that ran out.


def judge(position: Position, choice: Choice) -> Verdict | None:
    advice = zilch_odds.advise(position)
    if advice is None or len(advice.options) == 1:
        return None
    best = advice.options[0]
    return Verdict(
        advice.measure, choice, best.choice, abs(dict(advice.options)[choice] - best.value)
    )


def of_zilch(decisions: Sequence[Decision], seat: Seat, rules: Rules) -> Review:
    turn_numbers = {turn: n for n, turn in enumerate(dict.fromkeys(d.turn for d in decisions), 1)}
    judged = [(turn_numbers[turn], verdict) for turn, _, verdict in decisions if verdict]
    slips = [(turn, verdict) for turn, verdict in judged if verdict.is_mistake]
    mistakes = [(_weight(verdict), _mistake(turn, verdict)) for turn, verdict in slips]
    progress = [(at.score, at.turn_points) for _, at, _ in decisions] + [(seat.score, 0)]
    split = _split_in_turns(decisions, seat, rules)
    return Review(progress, split, len(judged), len(judged) - len(mistakes), _costliest(mistakes))


def _split_in_turns(decisions: Sequence[Decision], seat: Seat, rules: Rules) -> Split | None:
    """The result is the turns taken, and those still needed, before any last-chance turn."""
    racing = [decision for decision in decisions if not decision.position.is_last_turn]
    end = decisions[len(racing)].position if len(racing) < len(decisions) else seat
    expected = zilch_odds.turns_to_go(0, False, 0, rules.target, rules.entry)
    to_go = zilch_odds.turns_to_go(
        end.score, end.is_on_board, end.zilches, rules.target, rules.entry
    )
    if expected is None or to_go is None:
        return None
    result = len({decision.turn for decision in racing}) + to_go
    cost = sum(decision.verdict.cost for decision in racing if decision.verdict)
    return Split("turns", expected, expected + cost - result, cost, result)


def _weight(verdict: Verdict) -> float:
    """Only for putting mistakes in order, when their costs are in different units."""
    return verdict.cost * _TURNS_A_UNIT[verdict.measure]


def _mistake(turn: int, verdict: Verdict) -> Mistake:
    cost = {
        Measure.POINTS: f"{verdict.cost:.0f} points",
        Measure.TURNS: f"{verdict.cost:.2f} turns",
        Measure.CHANCE: f"{verdict.cost:.1%} chance",
    }[verdict.measure]
    situation = f"Turn {turn}: {coach.in_words(verdict.choice)}"
    return Mistake(situation, coach.in_words(verdict.best).capitalize(), cost)


def _costliest(mistakes: list[tuple[float, Mistake]]) -> list[Mistake]:
    return [mistake for _, mistake in sorted(mistakes, reverse=True)[:MISTAKES_SHOWN]]
