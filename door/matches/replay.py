"""Playing a match's log through its rules again, to show it or to judge its moves."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any, NamedTuple

from door.background import in_background
from door.matches import notation, storage
from door.matches.match import Match, Phase, Report
from door.rules import absence
from door.rules.dice import Dice, Faces
from door.rules.game import Event, Lineup, Move, Played, Review
from door.scores import standings
from door.scores.news import IS_COMEBACK_SQL
from door.store.store import Store
from door.store.transaction import Transaction


class Moment(NamedTuple):
    """The match as it stood after a move. The first frame has no move."""

    match: Match
    move: Move | None = None
    reports: tuple[Report, ...] = ()  # Those that the move made.


def moves(match: Match) -> list[Played[Any]]:
    return [Played(before.state, move, after.state) for before, move, after, _ in _steps(match)]


def frames(match: Match) -> list[Moment]:
    """Tentative moves get no frame: the move that follows them shows what was chosen."""
    found = [Moment(then := at_the_start(match))]
    for _, move, after, events in _steps(match):
        then = after._replace(recent=then.recent).reporting(events)
        if move.action.verb not in match.game.rules.tentative:
            found.append(Moment(then, move, then.recent[len(then.recent) - len(events) :]))
    return found


def last_visit(match: Match, place: int | None) -> list[Moment]:
    """The frames since this player last made a move of their own."""
    found: list[Moment] = []
    for before, frame in pairwise(frames(match)):
        assert frame.move
        is_played_for = any(
            one.match.register[frame.move.place].is_played_for for one in (before, frame)
        )
        found = [] if frame.move.place == place and not is_played_for else [*found, frame]
    return found


def at_the_end(match: Match) -> Match:
    """Of its log, as if it were still being played."""
    return [at_the_start(match), *(after for _, _, after, _ in _steps(match))][-1]


def at_the_start(match: Match) -> Match:
    assert match.opening
    state, version, register = match.opening
    people = tuple(place for place, seat in match.seats.items() if not seat.computer)
    opening = match.game.rules.decode(state, version)
    return _attended(
        match._replace(phase=Phase.PLAYING, state=opening, recent=(), deadline=None),
        absence.decode(register) or absence.start(Lineup(tuple(match.seats), people, 0)),
    )


def _attended(match: Match, register: absence.Register) -> Match:
    """With its seats as they were then, and not as they ended."""
    for place, then in register.items():
        seat = match.seats[place]
        if (seat.has_resigned, seat.is_dropped) != (then.has_resigned, then.is_dropped):
            as_it_was = seat._replace(has_resigned=then.has_resigned, is_dropped=then.is_dropped)
            match = match.with_seat(place, as_it_was)
    return match._replace(register=register)


def _steps(match: Match) -> Iterator[tuple[Match, Move, Match, tuple[Event, ...]]]:
    rules, before = match.game.rules, at_the_start(match)
    for move in notation.read(rules, match.log):
        step, register = absence.apply(
            rules,
            before.state,
            before.register,
            move.place,
            move.action,
            _showing(move.dice),
            move.jackpot,
        )
        after = _attended(before._replace(state=step.state), register)
        yield before, move, after, step.events
        before = after


def _showing(faces: Faces) -> Dice:
    remaining = iter(faces)
    return lambda count, sides: tuple(islice(remaining, count))


# Judging a game's moves, once it is over: for its review, and for the accuracy on a card.


REVIEWS_REMEMBERED = 16


class _ByMoves:
    """A match that is compared by its moves, and so can be remembered."""

    def __init__(self, match: Match) -> None:
        self.match, self._key = match, (match.game, match.opening, match.log)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByMoves) and self._key == other._key


def review(match: Match, place: int) -> Review | None:
    """Slow, so for the background. None for a game with no moves, or no way to judge them."""
    return _review(_ByMoves(match), place) if match.log else None


@lru_cache(maxsize=REVIEWS_REMEMBERED)
def _review(game: _ByMoves, place: int) -> Review | None:
    return game.match.game.rules.review(moves(game.match), place)


async def judge(store: Store, results: list[tuple[int, int, int]]) -> None:
    """Each is a result, its match and its player, from `summaries.unjudged`."""
    for result_id, match_id, player_id in results:
        found, deficit = None, 0
        for match in await store.read(_readable, match_id):
            if (place := match.place_of(player_id)) is not None:
                found = await in_background(review, match, place)
                if match.is_between_people and match.log:
                    deficit = await in_background(_deficit, match, place)
        choices = found.choices if found else ()
        await store.write(_store_judgement, result_id, len(choices), sum(choices), deficit)


def _readable(tx: Transaction, match_id: int) -> list[Match]:
    return list(storage.each_readable(tx, [match_id]))


def _deficit(match: Match, place: int) -> int:
    """The most that they were behind, at any time when everybody had had as many turns."""
    most = 0
    for _, _, after, _ in _steps(match):
        if len({one.turns_played for one in after.register.values() if not one.has_resigned}) == 1:
            points = after.points()
            most = max(most, max(points.values()) - points[place])
    return most


def _store_judgement(
    tx: Transaction, result_id: int, choices: int, good_choices: int, deficit: int
) -> None:
    tx.run(
        "UPDATE results SET (choices, good_choices, deficit) = (?, ?, ?) WHERE id = ?",
        *(choices, good_choices, deficit, result_id),
    )
    if tx.value(f"SELECT {IS_COMEBACK_SQL} FROM results WHERE id = ?", result_id):
        standings.announce_change(tx)  # The news of it now says so.
