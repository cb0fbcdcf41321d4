"""A game of Groan, split into luck and mistakes."""

from collections.abc import Sequence

from door.core.game import Played
from door.core.review import Measure, Mistake, Review, Split
from door.games.groan import coach
from door.games.groan.odds import analysis
from door.games.groan.rules import GroanState


def review(moves: Sequence[Played[GroanState]]) -> Review:
    held = [0, *(after.saved + after.current for _, _, after in moves)]
    known = [odds for one in moves if (odds := analysis.odds(one.before, one.move.jackpot))]
    if len(known) < len(moves) or not moves:
        return Review(0, Measure.SCORE, held, max(held))
    prospects = [*(odds.best for odds in known), moves[-1].after.saved]
    split, choices, mistakes = Split(), [], []
    for frame, ((before, move, _), odds) in enumerate(zip(moves, known, strict=True)):
        worth = odds.worths()[move.action]
        split = split.adding(odds.best, worth, prospects[frame + 1])
        is_best = odds.best - worth <= analysis.tolerance(move.jackpot)
        if before.current or not is_best:
            choices.append(is_best)
        if not is_best:
            turn = moves[0].before.turns_left - before.turns_left + 1
            situation = (
                f"Turn {turn}: {coach.ACTION_NAMES[move.action]} with {before.current} at risk"
            )
            better, _ = coach.ranked_actions(odds)[0]
            mistakes.append(Mistake(frame, before, situation, better, odds.best, odds.best - worth))
    return Review(0, Measure.SCORE, prospects, max(held), {0: split}, choices, mistakes)
