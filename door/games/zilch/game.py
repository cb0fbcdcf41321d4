"""Zilch as a `Game`."""

from collections.abc import Iterable, Sequence

from door.core.dice import Dice
from door.core.game import Action, Chances, Decision, Game, GameOptions, Lineup, Played, Score, Step
from door.core.review import Review
from door.games.zilch import BIG_TURN, COMEBACK, computers
from door.games.zilch.odds import winning
from door.games.zilch.review import review
from door.games.zilch.rules import codec, legality, rounds, turns
from door.games.zilch.rules.scoring import DICE
from door.games.zilch.rules.state import ROLL, SELECT, STOP, Tally, ZilchState

LETTERS = {SELECT: "k", ROLL.verb: "r", STOP.verb: "s"}


class Zilch(Game[ZilchState]):
    version = codec.VERSION
    letters = LETTERS
    tentative = (SELECT,)
    computers = computers.COMPUTERS

    def start(self, options: GameOptions, lineup: Lineup) -> ZilchState:
        tallies = dict.fromkeys(lineup.places, Tally())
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
        return turns.roll(state, dice) if action == ROLL else turns.stop(state)

    def pass_turn(self, state: ZilchState) -> ZilchState:
        return rounds.end_turn(state)

    def time_out(self, state: ZilchState) -> Step[ZilchState]:
        return turns.time_out(state)

    def withdraw(self, state: ZilchState, place: int) -> ZilchState:
        return state.with_tally(place, state.tallies[place]._replace(has_resigned=True))

    def end(self, state: ZilchState, winners: tuple[int, ...]) -> ZilchState:
        return rounds.finish(state, winners)

    def decision(self, state: ZilchState) -> Decision | None:
        if state.is_over:
            return None
        return Decision(state.current, state.turns, state.turn.rolls, state.still_to_play)

    def scores(self, state: ZilchState) -> dict[int, Score]:
        return {
            place: Score(tally.score, place in (state.winners or ()), best_turn=tally.best_turn)
            for place, tally in state.tallies.items()
        }

    def encode(self, state: ZilchState) -> str:
        return codec.encode(state)

    def decode(self, stored: str, version: int) -> ZilchState:
        return codec.decode(stored, version)

    def review(self, moves: Sequence[Played[ZilchState]], place: int) -> Review:
        return review(moves, place)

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
