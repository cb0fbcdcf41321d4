"""Groan: one player, three eight-sided dice, and a Jackpot that everybody feeds.

A `Game` never changes. `roll`, `save` and `resign` each give the next one, whose `last` move
says what happened, including what the Jackpot gained or paid.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from door.errors import Refusal

DICE = 3
SIDES = 8
GROAN = 7
JACKPOT = 8

Faces = tuple[int, ...]


class Outcome(StrEnum):
    POINTS = "points"
    TRIPLE = "triple"
    JACKPOT = "jackpot"
    ONE_GROAN = "groan1"
    TWO_GROANS = "groan2"
    THREE_GROANS = "groan3"
    SAVED = "saved"
    QUIT = "quit"


@dataclass(frozen=True, slots=True)
class Move:
    outcome: Outcome
    faces: Faces = ()
    points: int = 0  # Scored by a roll, moved by a save, or given up by a quit.
    fed: int = 0  # Lost to the Jackpot.


@dataclass(frozen=True, slots=True)
class Game:
    turns_left: int
    current: int = 0
    saved: int = 0
    last: Move | None = None

    @property
    def is_over(self) -> bool:
        return self.turns_left == 0


def judge(faces: Faces) -> tuple[Outcome, int]:
    """What a roll is, and the points that its numbers score."""
    if groans := faces.count(GROAN):
        return (Outcome.ONE_GROAN, Outcome.TWO_GROANS, Outcome.THREE_GROANS)[groans - 1], 0
    if faces.count(JACKPOT) == DICE:
        return Outcome.JACKPOT, 0
    if len(set(faces)) == 1:
        return Outcome.TRIPLE, 3 * sum(faces)
    return Outcome.POINTS, sum(face for face in faces if face != JACKPOT)


def roll(game: Game, faces: Faces, jackpot: int) -> Game:
    _require_turn(game)
    outcome, points = judge(faces)
    turns_left, current, saved = game.turns_left - 1, game.current, game.saved
    match outcome:
        case Outcome.ONE_GROAN if turns_left > 0:
            return Game(turns_left, current, saved, Move(outcome, faces))
        case Outcome.ONE_GROAN | Outcome.TWO_GROANS:
            return Game(turns_left, 0, saved, Move(outcome, faces, fed=current))
        case Outcome.THREE_GROANS:
            return Game(turns_left, 0, 0, Move(outcome, faces, fed=current + saved))
        case Outcome.JACKPOT:
            points = jackpot
    return Game(game.turns_left, current + points, saved, Move(outcome, faces, points))


def save(game: Game) -> Game:
    _require_turn(game)
    if game.current == 0:
        raise Refusal("Nothing to save yet. Roll first.")
    move = Move(Outcome.SAVED, points=game.current)
    return Game(game.turns_left - 1, 0, game.saved + game.current, move)


def resign(game: Game) -> Game:
    _require_turn(game)
    return Game(0, 0, game.saved, Move(Outcome.QUIT, points=game.current))


def notation(move: Move, jackpot: int) -> str:
    """A move as a game's history holds it: the faces, `saved` or `quit`, `@`, and the pot."""
    return f"{''.join(map(str, move.faces)) or move.outcome}@{jackpot}"


def replay(turns: int, history: str) -> Iterator[tuple[Game, int, Game]]:
    """For each move of a history: the game before it, the pot then, and the game after it."""
    game = Game(turns)
    for entry in history.split():
        choice, pot = entry.split("@")
        if choice == Outcome.SAVED:
            after = save(game)
        elif choice == Outcome.QUIT:
            after = resign(game)
        else:
            after = roll(game, tuple(map(int, choice)), int(pot))
        yield game, int(pot), after
        game = after


def _require_turn(game: Game) -> None:
    if game.is_over:
        raise Refusal("That game is over.")
