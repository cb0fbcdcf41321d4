"""Groan as a `Game`."""

import json
from collections.abc import Iterable, Sequence
from enum import StrEnum

from door.core.dice import Dice
from door.core.game import (
    RESIGN,
    Action,
    Decision,
    Game,
    GameOptions,
    Illegal,
    Lineup,
    Played,
    Score,
    Step,
)
from door.core.review import Review
from door.games.groan import rules
from door.games.groan.odds import analysis
from door.games.groan.review import review
from door.games.groan.rules import ROLL, SAVE, GroanState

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
        return [ROLL, *[SAVE] * bool(state.current), RESIGN] if state.turns_left else []

    def apply(
        self, state: GroanState, place: int, action: Action, dice: Dice, jackpot: int
    ) -> Step[GroanState]:
        if not state.turns_left:
            raise Illegal(GroanRefusal.GAME_OVER)
        if action == ROLL:
            return rules.roll(state, dice(rules.DICE, rules.SIDES), jackpot)
        if action == RESIGN:
            return rules.resign(state)
        if action != SAVE:
            raise Illegal(GroanRefusal.NO_SUCH_ACTION)
        if not state.current:
            raise Illegal(GroanRefusal.NOTHING_TO_SAVE)
        return rules.save(state)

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
        return review(moves)

    def best_action(self, state: GroanState, jackpot: int) -> Action:
        """Past the edge of the odds table, it plays as it would at the edge."""
        within = state._replace(turns_left=min(state.turns_left, analysis.MAX_TURNS))
        odds = analysis.odds(within, min(jackpot, analysis.MAX_JACKPOT))
        worths = odds.worths() if odds else {RESIGN: 0}
        return max(worths, key=worths.__getitem__)

    def feats(self, before: GroanState, step: Step[GroanState]) -> Iterable[tuple[int, str]]:
        if step.wins_jackpot:
            yield 0, "jackpot"
        if step.fed >= 200:
            yield 0, "benefactor"
        if not step.state.turns_left and step.state.saved >= 400:
            yield 0, "four hundred"
