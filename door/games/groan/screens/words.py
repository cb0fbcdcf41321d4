"""Groan in words: the last move, and the risk in the next."""

from functools import lru_cache
from math import comb

from door.core.game import Event
from door.games.groan.game import GroanRefusal
from door.games.groan.rules import DICE, GROAN, JACKPOT, SIDES, GroanState, Outcome
from door.matches.match import Match
from door.term.cells import Text
from door.ui.kit.theme import label, loss, strong, value

REFUSALS: dict[str, str] = {
    GroanRefusal.GAME_OVER: "That game is over.",
    GroanRefusal.NOTHING_TO_SAVE: "Nothing to save yet. Roll first.",
    GroanRefusal.NO_SUCH_ACTION: "That cannot be done now.",
}
_NOT_YET_ROLLED = label("Press ") + strong("R") + label(" or Space to roll.")
_NOT_YET_TAPPED = label("Tap ") + strong("Roll") + label(" to begin.")


def last_move(match: Match, *, has_keyboard: bool = True) -> Text:
    if match.recent:
        return describe(match.recent[-1].event, has_pot=not match.pace.contest)
    return _NOT_YET_ROLLED if has_keyboard else _NOT_YET_TAPPED


@lru_cache(maxsize=2048)
def describe(event: Event, *, has_pot: bool) -> Text:
    if event.kind == Outcome.SAVED:
        return label("Saved ") + value(event.points) + label(".")
    if event.kind == Outcome.QUIT:
        return label(f"You quit, leaving {event.points} unsaved." if event.points else "You quit.")
    return sum(map(_face, event.dice), label("Rolled")) + label(": ") + _effect(event, has_pot)


def buckets(state: GroanState) -> str:
    return (
        f"Current Points {state.current}, Hi-Score Points {state.saved}, "
        f"Turns Left {state.turns_left}"
    )


@lru_cache(maxsize=128)
def risk(turns_left: int) -> Text:
    """The chances of losing on the next roll."""
    if not turns_left:
        return ()
    one, two, three = (
        comb(DICE, groans) * (SIDES - 1) ** (DICE - groans) / SIDES**DICE for groans in (1, 2, 3)
    )
    current = two + three + (one if turns_left == 1 else 0)
    chances = {"a turn": one + two + three, "Current": current, "everything": three}
    parts = (
        label("  ") + strong(f"{odds:.1%}") + label(f" {stake}") for stake, odds in chances.items()
    )
    return sum(parts, label("Risk next roll:"))


def _face(face: int) -> Text:
    return {GROAN: loss(" GROAN"), JACKPOT: value(" JACKPOT")}.get(face) or strong(f" {face}")


def _effect(event: Event, has_pot: bool) -> Text:
    points, goes = event.points, "feeds the pot" if has_pot else "is gone"
    match event.kind:
        case Outcome.TRIPLE:
            return value(f"a triple! +{points}")
        case Outcome.JACKPOT:
            return value(
                f"{'the whole pot' if has_pot else 'the house pays'}! +{points}. Now save it."
            )
        case Outcome.POINTS:
            return value(f"+{points}")
        case Outcome.THREE_GROANS if points:
            return loss(f"everything, all {points}, {goes}")
        case Outcome.ONE_GROAN if points:
            return loss(f"the last turn is gone, and {points} {goes}")
    return loss(f"a turn lost, and {points} {goes}") if points else label("a turn lost")
