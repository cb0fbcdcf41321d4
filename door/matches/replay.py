"""Playing a match's log through its rules again."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any, Generic, NamedTuple

from door.aside import give_way
from door.core.dice import Dice, Faces
from door.core.game import State, Step
from door.matches import notation
from door.matches.match import Match, Phase, Report
from door.matches.notation import Move


class Played(NamedTuple, Generic[State]):
    before: State
    move: Move
    after: State


class Frame(NamedTuple):
    """The match as it stood after a move. The first frame has no move."""

    match: Match
    move: Move | None = None
    reports: tuple[Report, ...] = ()  # Those that the move made.


def moves(match: Match) -> list[Played[Any]]:
    return [Played(before, move, step.state) for before, move, step in _steps(match)]


def frames(match: Match) -> list[Frame]:
    """Tentative moves get no frame: the move that follows them shows what was chosen."""
    rules = match.game.rules
    then = match._replace(
        phase=Phase.PLAYING, state=rules.decode(match.opening), recent=(), deadline=None
    )
    found = [Frame(then)]
    for _, move, step in _steps(match):
        then = then._replace(state=step.state).reporting(step.events)
        if move.action.verb not in rules.tentative:
            found.append(Frame(then, move, then.recent[len(then.recent) - len(step.events) :]))
    return found


def last_visit(match: Match, place: int | None) -> list[Frame]:
    """The frames since this player last moved."""
    theirs = takewhile(lambda frame: frame.move and frame.move.place != place, frames(match)[::-1])
    return list(theirs)[::-1]


def _steps(match: Match) -> Iterator[tuple[Any, Move, Step[Any]]]:
    rules = match.game.rules
    state = rules.decode(match.opening)
    for move in notation.read(rules, match.log):
        give_way()
        step = rules.apply(state, move.place, move.action, _showing(move.dice), move.jackpot)
        yield state, move, step
        state = step.state


def _showing(faces: Faces) -> Dice:
    remaining = iter(faces)
    return lambda count, sides: tuple(islice(remaining, count))
