"""One player's chance through a game of Zilch, split into everybody's luck and mistakes."""

from collections.abc import Sequence

from door.core.absence import STAND, TIME_OUT
from door.core.game import RESIGN, Played
from door.core.review import Measure, Mistake, Review, Split
from door.games.zilch import coach
from door.games.zilch.odds import winning
from door.games.zilch.rules.state import ROLL, SELECT, STOP, ZilchState

_LAPSES = {RESIGN: "resign", TIME_OUT: "out of time", STAND: "stand up"}


def review(moves: Sequence[Played[ZilchState]], place: int) -> Review:
    start = moves[0].before
    prospects, splits = [winning.shares(start)[place]], dict.fromkeys(start.tallies, Split())
    after = start
    peak, own_turns, choices, mistakes = 0, set(), [], []
    frames = (played for played in moves if played.move.action.verb != SELECT)
    for frame, (before, move, after) in enumerate(frames):
        had, has = prospects[-1], winning.shares(after)[place]
        judged = winning.judge(before, move.action)
        # With no choice to judge, a roll is all luck. Leaving, or being late, is all choice.
        chosen = had if move.action in (ROLL, STOP) else has
        if judged:
            chosen = winning.shares(before, judged.chosen.worth)[place]
        splits[move.place] = splits[move.place].adding(had, chosen, has)
        prospects.append(has)
        if before.current == place:
            own_turns.add(before.turns)
            peak = max(peak, before.tallies[place].score + before.turn.total)
        if move.place != place:
            continue
        is_best = had - chosen <= winning.TOLERANCE
        if judged:
            choices.append(is_best)
            did, better = (coach.in_words(option.choice) for option in judged)
        else:
            did, better = _LAPSES.get(move.action, "leave"), "play on"
        if not is_best:
            situation = f"Turn {len(own_turns) or 1}: {did}"
            mistakes.append(
                Mistake(frame, before, situation, better.capitalize(), had, had - chosen)
            )
        if move.action == RESIGN:
            break
    measure = Measure.CHANCE if winning.is_exact(start) else Measure.ESTIMATE
    peak = max(peak, after.tallies[place].score)
    return Review(place, measure, prospects, peak, splits, choices, mistakes)
