"""One player's game of Zilch, split into luck and mistakes."""

from collections.abc import Sequence

from door.core.game import TIME_OUT
from door.core.review import Mistake, Review, Split, costliest
from door.games.zilch import coach
from door.games.zilch.odds import analysis, verdicts
from door.games.zilch.odds.analysis import Measure
from door.games.zilch.odds.verdicts import Verdict
from door.games.zilch.rules.state import ROLL, STOP, ZilchState
from door.matches.replay import Played

# Roughly: a turn is worth 600 points, and a turn's lead a tenth of a game.
_TURNS_A_UNIT = {Measure.POINTS: 1 / 600, Measure.TURNS: 1, Measure.CHANCE: 10}

Judged = tuple[ZilchState, Verdict | None]


def review(moves: Sequence[Played[ZilchState]], place: int) -> Review:
    if not moves:
        return Review([(0, 0)])
    own = [
        (before, verdicts.of_action(before, move.action))
        for before, move, _ in moves
        if move.place == place and move.action in (ROLL, STOP, TIME_OUT)
    ]
    numbers = {turn: n for n, turn in enumerate(dict.fromkeys(at.turns for at, _ in own), 1)}
    judged = [(numbers[state.turns], verdict) for state, verdict in own if verdict]
    mistakes = [(_weight(one), _mistake(turn, one)) for turn, one in judged if one.is_mistake]
    end = moves[-1].after
    progress = [(state.tallies[place].score, state.turn.total) for state, _ in own]
    return Review(
        [*progress, (end.tallies[place].score, 0)],
        _split_in_turns(own, moves[0].before, end, place),
        len(judged),
        len(judged) - len(mistakes),
        costliest(mistakes),
    )


def _split_in_turns(
    own: Sequence[Judged], start: ZilchState, end: ZilchState, place: int
) -> Split | None:
    """The result is the turns taken, and those still needed, before any last-chance turn."""
    racing = [(state, verdict) for state, verdict in own if not state.is_final_round]
    if len(racing) < len(own):
        end, _ = own[len(racing)]
    expected, to_go = _turns_to_go(start, place), _turns_to_go(end, place)
    if expected is None or to_go is None:
        return None
    result = len({state.turns for state, _ in racing}) + to_go
    cost = sum(verdict.cost for _, verdict in racing if verdict)
    return Split("turns", expected, expected + cost - result, cost, result)


def _turns_to_go(state: ZilchState, place: int) -> float | None:
    tally = state.tallies[place]
    return analysis.turns_to_go(
        tally.score, tally.is_on_board, tally.zilches, state.target, state.entry
    )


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
