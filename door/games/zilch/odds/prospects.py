"""A player's chance of winning as their turn ends. Scores here are in steps.

With two at a table under the standard rules it is in the table, and exact. Anything else is an
estimate, made from the odds that the table gives against each rival alone.
"""

from collections.abc import Sequence
from math import ceil, exp, sqrt

from door.games import zilch
from door.games.zilch.odds import tables
from door.games.zilch.odds.tables import FOOTINGS, LAST_TURNS, STEP, TARGET, WINS, footing
from door.games.zilch.rules.position import Footing, Race

HALFWAY = TARGET // 2
# By post: what a turn makes, how widely that is spread on a logistic curve, and the chance of a
# reset after each run of Zilches.
MEAN_TURN = 11.7
SPREAD = 10.0
RESETS = (0, 0.02, 0.08)


def is_exact(race: Race) -> bool:
    is_standard = (race.target, race.entry, race.visit) == (zilch.TARGET, zilch.ENTRY, 0)
    return is_standard and len(race.rivals) == 1


def after_banking(race: Race, totals: range) -> Sequence[float]:
    return _chances(race, Footing(race.own.score), totals)


def waiting(race: Race, own: Footing) -> float:
    """With every rival who has a turn to come playing first."""
    return _chances(race, own, range(1))[0]


def on_a_last_turn(behind: int) -> float:
    table = tables.chances(LAST_TURNS)
    return table[min(behind, len(table) - 1)] if behind >= 0 else 1.0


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
    ending = [1 - on_a_last_turn(score + total - theirs) for total in totals[short:]]
    return [*_racing(own, totals[:short], rival, target), *ending]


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
    theirs = _projected(rival, left - own_turns)
    chances = []
    for total in totals:
        mine = _projected(own, own_turns) + total
        turns = left + 2 * max(0, race.target / STEP - max(mine, theirs)) / MEAN_TURN
        if not left and turns:
            turns = max(turns, 2 * race.visit)  # Short of the target, a whole round follows.
        elif not left:
            chances.append(_verdict(own.score // STEP + total - rival.score // STEP))
            continue
        chances.append(1 / (1 + exp(min(50, (theirs - mine) / (SPREAD * sqrt(turns))))))
    return chances


def _projected(one: Footing, turns: int) -> float:
    return one.score // STEP * (1 - RESETS[one.zilches] * bool(turns)) + turns * MEAN_TURN


def _verdict(lead: int) -> float:
    return float(lead > 0) if lead else 0.5
