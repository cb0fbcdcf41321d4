"""Where chance comes from. The rules only ever see faces that were already rolled."""

from collections.abc import Callable
from random import SystemRandom

Dice = Callable[[int, int], tuple[int, ...]]
"""Given a count and a number of sides, that many faces from 1 upwards."""

_system = SystemRandom()


def fair_dice(count: int, sides: int) -> tuple[int, ...]:
    """Dice from the operating system's generator, all drawn as the digits of one number."""
    drawn = _system.randrange(sides**count)
    return tuple(drawn // sides**place % sides + 1 for place in range(count))
