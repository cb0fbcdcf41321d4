"""Playing a match's log through its rules again."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple

from door.aside import give_way
from door.core import absence
from door.core.dice import Dice, Faces
from door.core.game import Event, Lineup, Move, Played
from door.matches import notation
from door.matches.match import Match, Phase, Report


class Frame(NamedTuple):
    """The match as it stood after a move. The first frame has no move."""

    match: Match
    move: Move | None = None
    reports: tuple[Report, ...] = ()  # Those that the move made.


def moves(match: Match) -> list[Played[Any]]:
    return [Played(before.state, move, after.state) for before, move, after, _ in _steps(match)]


def frames(match: Match) -> list[Frame]:
    """Tentative moves get no frame: the move that follows them shows what was chosen."""
    found = [Frame(then := at_the_start(match))]
    for _, move, after, events in _steps(match):
        then = after._replace(recent=then.recent).reporting(events)
        if move.action.verb not in match.game.rules.tentative:
            found.append(Frame(then, move, then.recent[len(then.recent) - len(events) :]))
    return found


def last_visit(match: Match, place: int | None) -> list[Frame]:
    """The frames since this player last moved."""
    theirs = takewhile(lambda frame: frame.move and frame.move.place != place, frames(match)[::-1])
    return list(theirs)[::-1]


def at_the_end(match: Match) -> Match:
    """Of its log, as if it were still being played."""
    return [at_the_start(match), *(after for _, _, after, _ in _steps(match))][-1]


def at_the_start(match: Match) -> Match:
    assert match.opening
    state, version, register = match.opening
    people = tuple(place for place, seat in match.seats.items() if not seat.computer)
    return match._replace(
        phase=Phase.PLAYING,
        state=match.game.rules.decode(state, version),
        register=absence.decode(register) or absence.start(Lineup(tuple(match.seats), people, 0)),
        recent=(),
        deadline=None,
    )


def _steps(match: Match) -> Iterator[tuple[Match, Move, Match, tuple[Event, ...]]]:
    rules, before = match.game.rules, at_the_start(match)
    for move in notation.read(rules, match.log):
        give_way()
        step, register = absence.apply(
            rules,
            before.state,
            before.register,
            move.place,
            move.action,
            _showing(move.dice),
            move.jackpot,
        )
        after = before._replace(state=step.state, register=register)
        yield before, move, after, step.events
        before = after


def _showing(faces: Faces) -> Dice:
    remaining = iter(faces)
    return lambda count, sides: tuple(islice(remaining, count))
