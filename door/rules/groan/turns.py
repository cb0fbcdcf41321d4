"""The rules of Groan. Each move gives one event, which says what it scored, saved or lost."""

from enum import StrEnum
from typing import NamedTuple

from door.rules.dice import Faces
from door.rules.game import Action, Event, Step

DICE = 3
SIDES = 8
GROAN = 7
JACKPOT = 8

ROLL = Action("roll")
SAVE = Action("save")


class Outcome(StrEnum):
    POINTS = "points"
    TRIPLE = "triple"
    JACKPOT = "jackpot"
    ONE_GROAN = "groan1"
    TWO_GROANS = "groan2"
    THREE_GROANS = "groan3"
    SAVED = "saved"
    QUIT = "quit"


class GroanState(NamedTuple):
    turns_left: int
    current: int = 0
    saved: int = 0
    rolls: int = 0  # So far this turn.
    dice: Faces = ()  # As they last fell.


def judge(faces: Faces) -> tuple[Outcome, int]:
    """What a roll is, and the points that its numbers score."""
    if groans := faces.count(GROAN):
        return (Outcome.ONE_GROAN, Outcome.TWO_GROANS, Outcome.THREE_GROANS)[groans - 1], 0
    if faces.count(JACKPOT) == DICE:
        return Outcome.JACKPOT, 0
    if len(set(faces)) == 1:
        return Outcome.TRIPLE, 3 * sum(faces)
    return Outcome.POINTS, sum(face for face in faces if face != JACKPOT)


def roll(state: GroanState, faces: Faces, jackpot: int) -> Step[GroanState]:
    outcome, points = judge(faces)
    turns_left, current, saved, rolls, _ = state
    if GROAN not in faces:
        has_won = outcome is Outcome.JACKPOT
        points = jackpot if has_won else points
        after = GroanState(turns_left, current + points, saved, rolls + 1, faces)
        return Step(after, (Event(outcome, 0, points, faces),), wins_jackpot=has_won)
    after = GroanState(
        turns_left - 1,
        current if outcome is Outcome.ONE_GROAN and turns_left > 1 else 0,
        0 if outcome is Outcome.THREE_GROANS else saved,
        dice=faces,
    )
    fed = current + saved - after.current - after.saved
    return Step(after, (Event(outcome, 0, fed, faces),), fed)


def save(state: GroanState) -> Step[GroanState]:
    after = GroanState(state.turns_left - 1, 0, state.saved + state.current, dice=state.dice)
    return Step(after, (Event(Outcome.SAVED, 0, state.current),))


def resign(state: GroanState) -> Step[GroanState]:
    after = GroanState(0, 0, state.saved, dice=state.dice)
    return Step(after, (Event(Outcome.QUIT, 0, state.current),))
