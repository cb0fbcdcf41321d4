"""Zilch as a `Game`, with its review."""

from collections.abc import Iterable, Sequence

from door.rules import GameOptions
from door.rules.absence import LOSE_ON_TIME, STAND_IN
from door.rules.dice import Dice
from door.rules.game import (
    RESIGN,
    Action,
    Chances,
    Decision,
    Game,
    Lineup,
    Measure,
    Mistake,
    Played,
    Review,
    Score,
    Split,
    Step,
)
from door.rules.zilch import BIG_TURN, COMEBACK, computers, turns, winning
from door.rules.zilch.scoring import DICE
from door.rules.zilch.state import (
    ROLL,
    SELECT,
    STOP,
    VERSION,
    Tally,
    ZilchState,
    decode,
    encode,
    rules_in,
)

LETTERS = {SELECT: "k", ROLL.verb: "r", STOP.verb: "s"}


class Zilch(Game[ZilchState]):
    version = VERSION
    letters = LETTERS
    tentative = (SELECT,)
    computers = computers.COMPUTERS

    def start(self, options: GameOptions, lineup: Lineup) -> ZilchState:
        tallies = dict.fromkeys(lineup.places, Tally())
        target, entry, visit = options["target"], options["entry"], options.get("visit", 0)
        rules = rules_in(options)
        return ZilchState(tallies, lineup.first, target, entry, visit=visit, rules=rules)

    def legal_actions(self, state: ZilchState, place: int) -> list[Action]:
        return [one for one in turns.ACTIONS if not turns.objection(state, place, one)]

    def apply(
        self, state: ZilchState, place: int, action: Action, dice: Dice, jackpot: int
    ) -> Step[ZilchState]:
        if objection := turns.objection(state, place, action):
            raise objection
        if action.verb == SELECT:
            return Step(turns.select(state, action.numbers))
        return turns.roll(state, dice) if action == ROLL else turns.stop(state)

    def pass_turn(self, state: ZilchState) -> ZilchState:
        return turns.end_turn(state)

    def time_out(self, state: ZilchState) -> Step[ZilchState]:
        return turns.time_out(state)

    def safest_action(self, state: ZilchState) -> Action:
        return turns.safest_action(state)

    def withdraw(self, state: ZilchState, place: int) -> ZilchState:
        return state.with_tally(place, state.tallies[place]._replace(has_resigned=True))

    def end(self, state: ZilchState, winners: tuple[int, ...]) -> ZilchState:
        return turns.finish(state, winners)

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
        return encode(state)

    def decode(self, stored: str, version: int) -> ZilchState:
        return decode(stored, version)

    def review(self, moves: Sequence[Played[ZilchState]], place: int) -> Review:
        return review_of(moves, place)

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


# One player's chance through a game of Zilch, split into everybody's luck and mistakes.


def review_of(moves: Sequence[Played[ZilchState]], place: int) -> Review:
    start = moves[0].before
    prospects, splits = [winning.shares(start)[place]], dict.fromkeys(start.tallies, Split())
    after = start
    peak, own_turns, choices, mistakes, is_played_for = 0, set(), [], [], False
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
            peak = max(peak, before.tallies[place].score + before.turn_total)
        # What the door chose for somebody who was late has its cost, but was not their choice.
        is_played_for = before.current == place and (is_played_for or move.action == STAND_IN)
        is_own_move = move.place == place and not is_played_for
        is_played_for = is_played_for and after.current == place
        if not is_own_move:
            continue
        is_best = had - chosen <= winning.TOLERANCE
        if judged:
            choices.append(is_best)
        if not is_best:
            did, better = (one.choice for one in judged) if judged else (move.action, None)
            turn = len(own_turns) or 1
            mistakes.append(Mistake(frame, before, turn, did, better, had, had - chosen))
        if move.action in (RESIGN, LOSE_ON_TIME):
            break
    measure = Measure.CHANCE if winning.is_exact(start) else Measure.ESTIMATE
    peak = max(peak, after.tallies[place].score)
    return Review(place, measure, prospects, peak, splits, choices, mistakes)
