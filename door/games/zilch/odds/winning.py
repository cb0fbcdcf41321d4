"""Playing to win: what each choice is worth, and everybody's chance as a game stands."""

from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

from door.core.game import Action
from door.games.zilch.odds import prospects
from door.games.zilch.odds.tables import STEP
from door.games.zilch.odds.turn import PAST_THE_HORIZON, Option, SolvedTurn
from door.games.zilch.rules.position import Choice, Position, Race, position_at, race_of
from door.games.zilch.rules.scoring import DICE
from door.games.zilch.rules.state import ROLL, STOP, ZilchState

TOLERANCE = 0.001  # A choice that is this close to the best is not held against anybody.
SPAN = 40  # Steps: the turn totals that share one solution.
HORIZON = 120  # How far a turn is solved, past whatever it takes to draw level.
MOST_TO_CATCH_UP = 200  # A larger deficit moves the horizon no further.
TURNS_REMEMBERED = 128


class Judgement(NamedTuple):
    chosen: Option
    best: Option


def options(position: Position) -> list[Option]:
    """Every legal choice with its chance of winning, the best first."""
    return _solved(position.race, position.turn_points).options(position)


def best_choice(position: Position) -> Choice:
    return _solved(position.race, position.turn_points).best_choice(position)


def chance(position: Position) -> float:
    """With no dice showing, six are about to be rolled."""
    race, total = position.race, position.turn_points
    if not position.dice:
        return _solved(race, total).roll(DICE, total // STEP)
    found = options(position)
    return found[0].worth if found else prospects.waiting(race, race.own.after_a_zilch())


def judge(state: ZilchState, action: Action) -> Judgement | None:
    """Of a legal action. None if there was no choice."""
    found = options(position_at(state)) if action in (ROLL, STOP) and state.turn.dice else []
    if len(found) < 2:
        return None
    choice = Choice(tuple(sorted(state.turn.selection)), action == ROLL)
    return Judgement(next(option for option in found if option.choice == choice), found[0])


def shares(state: ZilchState, movers: float | None = None) -> dict[int, float]:
    """Everybody's chance. The others share what is left by that of the one with the dice.

    `movers` is a chance to take for that player, in place of the one that best play gives.
    """
    found = dict.fromkeys(state.tallies, 0.0)
    if state.winners is not None:
        return found | {place: 1 / len(state.winners) for place in state.winners}
    if movers is None:
        movers = chance(position_at(state))
    claims = {at: _claim(state, at) for at in state.contenders() if at != state.current}
    each = (1 - movers) / sum(claims.values())
    return found | {at: claim * each for at, claim in claims.items()} | {state.current: movers}


def is_exact(state: ZilchState) -> bool:
    return state.is_over or prospects.is_exact(race_of(state, state.current))


def _claim(state: ZilchState, place: int) -> float:
    """A waiting player's weight in that sharing. It is never 0, so the weights can be divided."""
    race = race_of(state, place)
    if race.is_last_turn and state.has_turn_to_come(place):
        claim = prospects.on_a_last_turn((race.score_to_beat - race.own.score) // STEP)
    elif race.is_last_turn:
        claim = race.own.score >= race.score_to_beat
    else:
        claim = prospects.waiting(race, race.own)
    return claim + 1e-12


def _solved(race: Race, turn_points: int) -> SolvedTurn:
    return _solved_from(race, turn_points // STEP // SPAN * SPAN)


@lru_cache(maxsize=TURNS_REMEMBERED)
def _solved_from(race: Race, lowest: int) -> SolvedTurn:
    too_few = 0 if race.own.is_on_board else max(0, ceil(race.entry / STEP) - lowest)
    behind = min((race.score_to_beat - race.own.score) // STEP - lowest, MOST_TO_CATCH_UP)
    # Even the best roll has to land short of the horizon.
    horizon = max(max(behind, too_few) + HORIZON, SPAN + PAST_THE_HORIZON)
    totals = range(lowest + too_few, lowest + horizon + PAST_THE_HORIZON)
    stops = [*[-inf] * too_few, *prospects.after_banking(race, totals)]
    return SolvedTurn(lowest, stops, prospects.waiting(race, race.own.after_a_zilch()), most=1)
