"""Where chance comes from. The rules only ever see faces that were already rolled."""

from collections.abc import Callable
from random import SystemRandom

Faces = tuple[int, ...]
Dice = Callable[[int, int], Faces]
"""Given a count and a number of sides, that many faces from 1 upwards."""

_system = SystemRandom()


def fair_dice(count: int, sides: int) -> Faces:
    """Dice from the operating system's generator, all drawn as the digits of one number."""
    return faces_of(_system.randrange(sides**count), count, sides)


def faces_of(drawn: int, count: int, sides: int) -> Faces:
    return tuple(drawn // sides**place % sides + 1 for place in range(count))
