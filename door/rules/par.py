"""Par: what the coach makes on the dice of a finished game for one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from door.rules.dice import Dice, Faces
from door.rules.game import Game, Move, Played


class CoachsGame(NamedTuple):
    score: int
    moves: list[Move]


def play(
    rules: Game[Any], opening: Any, played: Iterable[Played[Any]], dice: Dice, jackpot: int
) -> CoachsGame:
    """Its roll k of turn t is the player's, where they made that roll. Any other is from `dice`."""
    known = {rules.decision(before): move.dice for before, move, _ in played if move.dice}
    state, moves, rolled = opening, [], list[int]()

    def same_dice(count: int, sides: int) -> Faces:
        faces = known.get(rules.decision(state)) or dice(count, sides)
        rolled.extend(faces)
        return faces

    while rules.decision(state):
        action = rules.best_action(state, jackpot)
        state = rules.apply(state, 0, action, same_dice, jackpot).state
        moves.append(Move(0, action, tuple(rolled), jackpot))
        rolled.clear()
    return CoachsGame(rules.scores(state)[0].points, moves)
