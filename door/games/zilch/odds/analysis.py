"""Exact odds for Zilch, for the coach, the review and the command line.

Each answer is exact for the question that its `Measure` names. None is the best way to win a
match, which also depends on how the others stand and play.
"""

from bisect import bisect_left
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from door.errors import Refusal
from door.games.zilch import ENTRY, TARGET
from door.games.zilch.odds.goals import FewestTurns, MostPoints, PassTheLeader
from door.games.zilch.odds.lookahead import Option as Option
from door.games.zilch.odds.lookahead import ranked, worth_of_rolling
from door.games.zilch.odds.tables import HIGHEST_ENTRY, POINTS, STEP
from door.games.zilch.rules.position import Position
from door.games.zilch.rules.scoring import DICE, keeps
from door.games.zilch.rules.state import ZILCHES_TO_RESET


class Measure(StrEnum):
    POINTS = "points"  # The expected total of this turn.
    TURNS = "turns"  # The expected turns to the target, after this one. Fewer is better.
    CHANCE = "chance"  # Of passing the leader on this last turn.


class Advice(NamedTuple):
    measure: Measure
    options: list[Option]  # Every legal choice, the best first.


def advise(position: Position) -> Advice | None:
    """What each choice is worth, or None where these rules leave nothing sure to say."""
    _require_whole_steps(position.turn_points)
    if position.is_last_turn:
        return Advice(Measure.CHANCE, ranked(PassTheLeader.at(position), position))
    if _are_tabled(position.target, position.entry):
        goal = FewestTurns(position.score // STEP, position.is_on_board, position.zilches)
        options = [Option(choice, abs(worth)) for choice, worth in ranked(goal, position)]
        return Advice(Measure.TURNS, options)
    if _is_more_at_stake(position) or position.entry > HIGHEST_ENTRY * STEP:
        return None
    return Advice(Measure.POINTS, _in_points(MostPoints.at(position), position))


def points_options(position: Position) -> list[Option]:
    """Each choice by its expected turn total, as if on the board with no penalty in view."""
    _require_whole_steps(position.turn_points)
    return _in_points(MostPoints(), position._replace(is_on_board=True))


def expected_points(dice_count: int, turn_total: int) -> float:
    """The expected turn total of rolling that many dice, and then playing for the most points."""
    if not 1 <= dice_count <= DICE:
        raise Refusal(f"A roll has 1 to {DICE} dice, not {dice_count}.")
    _require_whole_steps(turn_total)
    return STEP * worth_of_rolling(MostPoints(), dice_count, turn_total // STEP)


def stop_threshold(dice_count: int) -> int | None:
    """The lowest turn total at which stopping beats rolling, for points. Six dice are free."""
    if dice_count == DICE:
        return None
    totals = range(0, STEP * POINTS.size(), STEP)
    return totals[bisect_left(totals, True, key=partial(_is_enough, dice_count))]


def turns_to_go(
    score: int, is_on_board: bool, zilches: int, target: int, entry: int
) -> float | None:
    """The fewest expected turns to the target, before a turn. None for rules not tabled."""
    if not _are_tabled(target, entry):
        return None
    return FewestTurns(score // STEP, is_on_board, zilches).turns_to_go()


def _is_enough(dice_count: int, turn_total: int) -> bool:
    return turn_total >= expected_points(dice_count, turn_total)


def _in_points(goal: MostPoints, position: Position) -> list[Option]:
    return [Option(choice, float(STEP * steps)) for choice, steps in ranked(goal, position)]


def _are_tabled(target: int, entry: int) -> bool:
    return (target, entry) == (TARGET, ENTRY)


def _is_more_at_stake(position: Position) -> bool:
    """Whether a reset or the target is so near that playing for points would mislead."""
    if position.score and position.zilches + 1 == ZILCHES_TO_RESET:
        return True
    totals = (position.turn_points + points for _, points in keeps(position.dice))
    return any(
        position.may_stop(total) and position.score + total >= position.target for total in totals
    )


def _require_whole_steps(turn_total: int) -> None:
    if turn_total < 0 or turn_total % STEP:
        raise Refusal(f"A turn total is 0 or more, and a multiple of {STEP}: not {turn_total}.")
