"""Zilch as a `Game`."""

from collections.abc import Iterable

from door.core.dice import Dice
from door.core.game import (
    ABANDON,
    CALL_BACK,
    HANG_UP,
    RESIGN,
    TIME_OUT,
    Action,
    Chances,
    Decision,
    Game,
    GameOptions,
    Lineup,
    Score,
    Step,
)
from door.games.zilch import BIG_TURN, COMEBACK, computers
from door.games.zilch.odds import winning
from door.games.zilch.rules import absence, codec, legality, rounds, turns
from door.games.zilch.rules.scoring import DICE
from door.games.zilch.rules.state import (
    ROLL,
    SELECT,
    SIT,
    STAND,
    STOP,
    TURNS_TO_COUNT,
    Tally,
    ZilchState,
)

LETTERS = {SELECT: "k", ROLL.verb: "r", STOP.verb: "s", STAND.verb: "u", SIT.verb: "d"}
_COMINGS_AND_GOINGS = {
    RESIGN: absence.resign,
    STAND: absence.stand,
    SIT: absence.sit,
    HANG_UP: absence.hang_up,
    CALL_BACK: absence.call_back,
    TIME_OUT: absence.time_out,
    ABANDON: absence.abandon,
}


class Zilch(Game[ZilchState]):
    version = codec.VERSION
    letters = LETTERS
    tentative = (SELECT,)
    computers = computers.COMPUTERS

    def start(self, options: GameOptions, lineup: Lineup) -> ZilchState:
        tallies = {place: Tally(is_person=place in lineup.people) for place in lineup.places}
        target, entry, visit = options["target"], options["entry"], options.get("visit", 0)
        return ZilchState(tallies, lineup.first, target, entry, visit=visit)

    def legal_actions(self, state: ZilchState, place: int) -> list[Action]:
        return [one for one in legality.ACTIONS if not legality.objection(state, place, one)]

    def apply(
        self, state: ZilchState, place: int, action: Action, dice: Dice, jackpot: int
    ) -> Step[ZilchState]:
        if objection := legality.objection(state, place, action):
            raise objection
        if action.verb == SELECT:
            return Step(turns.select(state, action.numbers))
        if action == ROLL:
            return turns.roll(state, dice)
        if action == STOP:
            return turns.stop(state)
        return _COMINGS_AND_GOINGS[action](state, place)

    def decision(self, state: ZilchState) -> Decision | None:
        if state.is_over:
            return None
        return Decision(state.current, state.turns, state.turn.rolls, rounds.is_paused(state))

    def scores(self, state: ZilchState) -> dict[int, Score]:
        winners = state.winners or ()
        return {
            place: Score(
                tally.score,
                has_won=place in winners,
                has_left_early=bool(tally.has_left_early)
                or (tally.was_passed and tally.turns_played < TURNS_TO_COUNT),
                is_standing=tally.is_standing,
                has_forfeited=place not in winners and bool(tally.has_resigned or tally.was_passed),
                best_turn=tally.best_turn,
            )
            for place, tally in state.tallies.items()
        }

    def encode(self, state: ZilchState) -> str:
        return codec.encode(state)

    def decode(self, stored: str) -> ZilchState:
        return codec.decode(stored)

    def is_best(self, state: ZilchState, action: Action, jackpot: int) -> bool | None:
        judged = winning.judge(state, action)
        return judged.best.worth - judged.chosen.worth <= winning.TOLERANCE if judged else None

    def chances(self, state: ZilchState) -> Chances:
        return Chances(winning.shares(state), not winning.is_exact(state))

    def computer_action(self, state: ZilchState, computer: str) -> Action:
        return computers.next_action(state, computer)

    def feats(self, before: ZilchState, step: Step[ZilchState]) -> Iterable[tuple[int, str]]:
        place = before.current
        if any(event.dice and event.dice == event.dice[:1] * DICE for event in step.events):
            yield place, "six alike"
        if step.state.tallies[place].best_turn >= BIG_TURN > before.tallies[place].best_turn:
            yield place, "big turn"
        was_behind = before.leading_score - before.tallies[place].score
        has_beaten_somebody = step.state.winners == (place,) and len(step.state.contenders()) > 1
        if has_beaten_somebody and was_behind >= COMEBACK:
            yield place, "comeback"
