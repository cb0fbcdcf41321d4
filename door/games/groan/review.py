"""A game of Groan, split into luck and mistakes."""

from collections.abc import Sequence

from door.core.review import Mistake, Review, Split, costliest
from door.games.groan import coach
from door.games.groan.odds import analysis
from door.games.groan.rules import GroanState
from door.matches.replay import Played


def review(moves: Sequence[Played[GroanState]]) -> Review:
    progress = [(played.after.saved, played.after.current) for played in moves]
    known = [odds for one in moves if (odds := analysis.odds(one.before, one.move.jackpot))]
    if len(known) < len(moves) or not moves:
        return Review(progress)
    final, turns = moves[-1].after.saved, moves[0].before.turns_left
    prospects = [*(odds.best for odds in known), final]
    luck = cost = 0.0
    choices, mistakes = 0, []
    for (before, move, _), odds, prospect in zip(moves, known, prospects[1:], strict=True):
        worth = odds.worths()[move.action]
        lost = odds.best - worth
        cost += lost
        luck += prospect - worth
        is_mistake = lost > analysis.tolerance(move.jackpot)
        choices += is_mistake or before.current > 0
        if is_mistake:
            turn, action = turns - before.turns_left + 1, coach.ACTION_NAMES[move.action]
            situation = f"Turn {turn}: {action} with {before.current} at risk"
            better, _ = coach.ranked_actions(odds)[0]
            mistakes.append((lost, Mistake(situation, better, f"{lost:.1f} points")))
    split = Split("points", prospects[0], luck, cost, final)
    return Review(progress, split, choices, choices - len(mistakes), costliest(mistakes))
