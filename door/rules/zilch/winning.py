"""Playing to win: what each choice is worth, and everybody's chance as a game stands.

With two at a table under the standard rules it is in the table, and exact. Anything else is an
estimate, made from the odds that the table gives against each rival alone. Under house rules,
every score is first scaled by how much more or less a turn makes than under the standard ones.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, exp, inf, sqrt
from typing import NamedTuple

from door.rules import zilch
from door.rules.game import Action
from door.rules.zilch import points, tables
from door.rules.zilch.points import Option, SolvedTurn, past_the_horizon
from door.rules.zilch.scoring import DICE, RESET, STANDARD, STEP, RuleSet
from door.rules.zilch.state import (
    ROLL,
    STOP,
    Choice,
    Footing,
    Position,
    Race,
    ZilchState,
    position_at,
    race_of,
)
from door.rules.zilch.tables import FOOTINGS, LAST_TURNS, SETS_REMEMBERED, TARGET, WINS, footing

HALFWAY = TARGET // 2
STANDARD_TURN = 618.7532  # The points to expect of one.
MOST_BEHIND = 300  # Steps, for a last turn under house rules.
# By post: what a turn makes, how widely that is spread on a logistic curve, and the chance of a
# reset after each run of Zilches.
MEAN_TURN = 11.7
SPREAD = 10.0
RESETS = (0, 0.02, 0.08)


def is_in_the_table(race: Race) -> bool:
    is_standard = (race.target, race.entry, race.visit) == (zilch.TARGET, zilch.ENTRY, 0)
    return is_standard and race.rules == STANDARD and len(race.rivals) == 1


def after_banking(race: Race, totals: range) -> Sequence[float]:
    return _chances(race, Footing(race.own.score), totals)


def waiting(race: Race, own: Footing) -> float:
    """With every rival who has a turn to come playing first."""
    return _chances(race, own, range(1))[0]


def on_a_last_turn(behind: int, rules: RuleSet = STANDARD) -> float:
    table = _last_turns(rules)
    return table[min(behind, len(table) - 1)] if behind >= 0 else 1.0


@lru_cache(maxsize=SETS_REMEMBERED)
def _last_turns(rules: RuleSet) -> Sequence[float]:
    if rules == STANDARD:
        return tables.chances(LAST_TURNS)
    stops = [*[0] * MOST_BEHIND, 0.5, *[1] * past_the_horizon(rules)]
    turn = SolvedTurn(rules, 0, stops, zilch=0, most=1)
    return [turn.roll(DICE, MOST_BEHIND - behind) for behind in range(MOST_BEHIND + 1)]


@lru_cache(maxsize=SETS_REMEMBERED)
def _scale(rules: RuleSet) -> float:
    """The standard points that take as long to make as one point does under these rules."""
    return 1 if rules == STANDARD else STANDARD_TURN / points.expected(DICE, 0, rules)


def _chances(race: Race, own: Footing, totals: range) -> Sequence[float]:
    if race.visit:
        return _by_post(race, own, totals)
    chances, *others = (
        _against(race, own, totals, rival, number) for number, rival in enumerate(race.rivals)
    )
    for other in others:  # The odds against beating them all are the sum of those against each.
        chances = [
            a * b / (a + b - a * b) if a and b else 0.0 for a, b in zip(chances, other, strict=True)
        ]
    return chances


def _against(race: Race, own: Footing, totals: range, rival: Footing, number: int) -> list[float]:
    """Against one rival alone. `number` is their position in the order of play."""
    score, theirs, target = own.score // STEP, rival.score // STEP, ceil(race.target / STEP)
    if race.rivals_to_play is not None and number >= race.rivals_to_play:
        return [_verdict(score + total - theirs) for total in totals]
    short = 0 if race.is_last_turn else max(0, target - score - totals.start)
    last, lead = _last_turns(race.rules), score - theirs
    ending = [
        1 - last[min(lead + total, len(last) - 1)] if lead + total >= 0 else 0.0
        for total in totals[short:]
    ]
    if race.rules == STANDARD:
        return [*_racing(own, totals[:short], rival, target), *ending]
    return [*_racing_to_scale(race.rules, own, totals[:short], rival, target), *ending]


def _racing_to_scale(
    rules: RuleSet, own: Footing, totals: range, rival: Footing, target: int
) -> list[float]:
    """As the standard race that would take as many turns, read between its steps."""
    if not totals:
        return []
    scale = _scale(rules)
    goal = ceil(target * scale)

    def scaled(one: Footing) -> Footing:
        steps = min(goal - 1, round(one.score // STEP * scale))
        return Footing(
            STEP * steps, one.is_on_board, one.zilches if rules.three_zilches == RESET else 0
        )

    first = int(totals.start * scale)
    chances = _racing(scaled(own), range(first, int(totals[-1] * scale) + 2), scaled(rival), goal)
    between = (divmod(total * scale - first, 1) for total in totals)
    return [chances[int(at)] * (1 - past) + chances[int(at) + 1] * past for at, past in between]


def _racing(own: Footing, totals: range, rival: Footing, target: int) -> list[float]:
    """While the target is not yet reached.

    The table knows only the standard target. For another, both scores are shifted until the leader
    is as far from the standard one; but in a long game, no further back than halfway.
    """
    if not totals:
        return []
    score, theirs = own.score // STEP, rival.score // STEP
    leader = max(score, theirs)
    as_if = max(TARGET - target + leader, min(leader, HALFWAY))
    mine, other = (max(0, one + as_if - leader) for one in (score, theirs))
    row = FOOTINGS * footing(other, rival.is_on_board or other > 0, rival.zilches)
    wins, last = tables.chances(WINS), row + TARGET - 1
    first = row + footing(mine, own.is_on_board or mine > 0, own.zilches)
    chances = [1 - wins[min(first + total, last) if total else first] for total in totals]
    # A lead counts for less the further there is to go, and for more if it was cut to fit.
    power = sqrt((TARGET - as_if) / (target - leader))
    power *= abs(score - theirs) / abs(mine - other) if mine != other else 1
    if power == 1:
        return chances
    return [(won := chance**power) / (won + (1 - chance) ** power) for chance in chances]


def _by_post(race: Race, own: Footing, totals: range) -> list[float]:
    """The lead to expect when this round ends, against the luck of all the turns left."""
    (rival,), left = race.rivals, 2 * race.visit - 1 - race.turn_of_round
    own_turns = left % race.visit
    mean, spread = MEAN_TURN / _scale(race.rules), SPREAD / _scale(race.rules)
    theirs, before = _projected(race, rival, left - own_turns), _projected(race, own, own_turns)
    chances = []
    for total in totals:
        mine = before + total
        turns = left + 2 * max(0, race.target / STEP - max(mine, theirs)) / mean
        if not left and turns:
            turns = max(turns, 2 * race.visit)  # Short of the target, a whole round follows.
        elif not left:
            chances.append(_verdict(own.score // STEP + total - rival.score // STEP))
            continue
        chances.append(1 / (1 + exp(min(50, (theirs - mine) / (spread * sqrt(turns))))))
    return chances


def _projected(race: Race, one: Footing, turns: int) -> float:
    at_risk = (one.score - race.rules.after_three_zilches(one.score)) // STEP
    loss = at_risk * RESETS[one.zilches] if turns else 0
    return one.score // STEP - loss + turns * MEAN_TURN / _scale(race.rules)


def _verdict(lead: int) -> float:
    return float(lead > 0) if lead else 0.5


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
    return found[0].worth if found else waiting(race, race.own.after_a_zilch(race.rules))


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
    return state.is_over or is_in_the_table(race_of(state, state.current))


def _claim(state: ZilchState, place: int) -> float:
    """A waiting player's weight in that sharing. It is never 0, so the weights can be divided."""
    race = race_of(state, place)
    if race.is_last_turn and state.has_turn_to_come(place):
        claim = on_a_last_turn((race.score_to_beat - race.own.score) // STEP, race.rules)
    elif race.is_last_turn:
        claim = race.own.score >= race.score_to_beat
    else:
        claim = waiting(race, race.own)
    return claim + 1e-12


def _solved(race: Race, turn_points: int) -> SolvedTurn:
    return _solved_from(race, turn_points // STEP // SPAN * SPAN)


@lru_cache(maxsize=TURNS_REMEMBERED)
def _solved_from(race: Race, lowest: int) -> SolvedTurn:
    too_few, past = max(0, ceil(race.least_bank / STEP) - lowest), past_the_horizon(race.rules)
    behind = min((race.score_to_beat - race.own.score) // STEP - lowest, MOST_TO_CATCH_UP)
    # Even the best roll has to land short of the horizon.
    horizon = max(max(behind, too_few) + HORIZON, SPAN + past)
    totals = range(lowest + too_few, lowest + horizon + past)
    stops = [*[-inf] * too_few, *after_banking(race, totals)]
    zilch = waiting(race, race.own.after_a_zilch(race.rules))
    return SolvedTurn(race.rules, lowest, stops, zilch, most=1)
