"""Groan in words: the last move, and the risk in the next."""

from functools import lru_cache
from math import comb

from door.games.groan.rules import DICE, GROAN, JACKPOT, SIDES, Move, Outcome
from door.term.cells import Text
from door.ui.kit.theme import faint, label, loss, strong, value


@lru_cache(maxsize=2048)
def describe(move: Move | None) -> Text:
    if move is None:
        return label("Press ") + strong("R") + label(" or Space to roll.")
    if move.outcome is Outcome.SAVED:
        return label("Saved ") + value(move.points) + label(".")
    if move.outcome is Outcome.QUIT:
        return label(f"You quit, leaving {move.points} unsaved." if move.points else "You quit.")
    return sum(map(_face, move.faces), label("Rolled")) + label(": ") + _effect(move)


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
        faint("  ") + strong(f"{odds:.1%}") + label(f" {stake}") for stake, odds in chances.items()
    )
    return sum(parts, label("Risk next roll:"))


def _face(face: int) -> Text:
    return {GROAN: loss(" GROAN"), JACKPOT: value(" JACKPOT")}.get(face) or strong(f" {face}")


def _effect(move: Move) -> Text:
    match move.outcome:
        case Outcome.TRIPLE:
            return value(f"a triple! +{move.points}")
        case Outcome.JACKPOT:
            return value(f"the whole pot! +{move.points}. Now save it.")
        case Outcome.POINTS:
            return value(f"+{move.points}")
        case Outcome.THREE_GROANS if move.fed:
            return loss(f"everything, all {move.fed}, feeds the pot")
        case Outcome.ONE_GROAN if move.fed:
            return loss(f"the last turn is gone, and {move.fed} feeds the pot")
    return loss(f"a turn lost, and {move.fed} feeds the pot") if move.fed else label("a turn lost")
