"""Groan as a `Game`, with its review."""

import json
from collections.abc import Iterable, Sequence
from enum import StrEnum

from door.rules import GameOptions
from door.rules.absence import LOSE_ON_TIME
from door.rules.dice import Dice
from door.rules.game import (
    RESIGN,
    Action,
    Decision,
    Game,
    Illegal,
    Lineup,
    Measure,
    Mistake,
    Played,
    Review,
    Score,
    Split,
    Step,
)
from door.rules.groan import odds, turns
from door.rules.groan.turns import ROLL, SAVE, GroanState


def review_of(moves: Sequence[Played[GroanState]]) -> Review:
    held = [0, *(after.saved + after.current for _, _, after in moves)]
    known = [found for one in moves if (found := odds.of(one.before, one.move.jackpot))]
    if len(known) < len(moves) or not moves:
        return Review(0, Measure.SCORE, held, max(held))
    prospects = [*(found.best for found in known), moves[-1].after.saved]
    split, choices, mistakes = Split(), [], []
    for frame, ((before, move, _), found) in enumerate(zip(moves, known, strict=True)):
        worths, is_late = found.worths(), move.action == LOSE_ON_TIME
        worth = worths[RESIGN if is_late else move.action]
        split = split.adding(found.best, worth, prospects[frame + 1])
        is_best = found.best - worth <= odds.tolerance(move.jackpot)
        if (before.current or not is_best) and not is_late:
            choices.append(is_best)
        if not is_best:
            turn = moves[0].before.turns_left - before.turns_left + 1
            better = None if is_late else found.ranked()[0][0]
            cost = found.best - worth
            mistakes.append(Mistake(frame, before, turn, move.action, better, found.best, cost))
    return Review(0, Measure.SCORE, prospects, max(held), {0: split}, choices, mistakes)


LETTERS = {ROLL.verb: "r", SAVE.verb: "s"}


class GroanRefusal(StrEnum):
    GAME_OVER = "game over"
    NOTHING_TO_SAVE = "nothing to save"
    NO_SUCH_ACTION = "no such action"


class Groan(Game[GroanState]):
    version = 1
    letters = LETTERS

    def start(self, options: GameOptions, lineup: Lineup) -> GroanState:
        return GroanState(options["turns"])

    def legal_actions(self, state: GroanState, place: int) -> list[Action]:
        if not state.turns_left:
            return []
        return [ROLL, SAVE, RESIGN] if state.current else [ROLL, RESIGN]

    def apply(
        self, state: GroanState, place: int, action: Action, dice: Dice, jackpot: int
    ) -> Step[GroanState]:
        if not state.turns_left:
            raise Illegal(GroanRefusal.GAME_OVER)
        if action == ROLL:
            return turns.roll(state, dice(turns.DICE, turns.SIDES), jackpot)
        if action == RESIGN:
            return turns.resign(state)
        if action != SAVE:
            raise Illegal(GroanRefusal.NO_SUCH_ACTION)
        if not state.current:
            raise Illegal(GroanRefusal.NOTHING_TO_SAVE)
        return turns.save(state)

    def decision(self, state: GroanState) -> Decision | None:
        return Decision(0, state.turns_left, state.rolls) if state.turns_left else None

    def scores(self, state: GroanState) -> dict[int, Score]:
        return {0: Score(state.saved)}

    def encode(self, state: GroanState) -> str:
        return json.dumps([state.turns_left, state.current, state.saved, state.rolls, *state.dice])

    def decode(self, stored: str, version: int) -> GroanState:
        turns_left, current, saved, rolls, *dice = json.loads(stored)
        return GroanState(turns_left, current, saved, rolls, tuple(dice))

    def review(self, moves: Sequence[Played[GroanState]], place: int) -> Review:
        return review_of(moves)

    def best_action(self, state: GroanState, jackpot: int) -> Action:
        """Past the edge of the odds table, it plays as it would at the edge."""
        within = state._replace(turns_left=min(state.turns_left, odds.MAX_TURNS))
        found = odds.of(within, min(jackpot, odds.MAX_JACKPOT))
        worths = found.worths() if found else {RESIGN: 0}
        return max(worths, key=worths.__getitem__)

    def feats(self, before: GroanState, step: Step[GroanState]) -> Iterable[tuple[int, str]]:
        if step.wins_jackpot:
            yield 0, "jackpot"
        if step.fed >= 200:
            yield 0, "benefactor"
        if not step.state.turns_left and step.state.saved >= 400:
            yield 0, "four hundred"
