"""`dicedoor` with scripted dice: python -m tests.support.rigged SCRIPT COMMAND ...

The script is a file with one roll a line, shared by every process. Dice are fair once it is empty.
"""

import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import cache
from itertools import product

from door.cli import main
from door.rules.dice import fair_dice
from door.system.locks import try_lock

FACES = {"G": 7, "J": 8}


def faces(roll):
    return tuple(FACES.get(face) or int(face) for face in roll)


def scripted(*rolls):
    """Dice for use within one process."""
    remaining = iter(rolls)
    return lambda count, sides: faces(next(remaining))


@cache
def every_roll(dice_count):
    """Of six-sided dice, sorted, each with its chance."""
    ways = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice_count))
    return [(roll, number / 6**dice_count) for roll, number in ways.items()]


@contextmanager
def locked(path):
    with open(path, "a+") as script:
        while not try_lock(script.fileno(), alone=True):
            time.sleep(0.001)
        yield script


def dice_from(path):
    def dice(count, sides):
        with locked(path) as script:
            script.seek(0)
            rolls = script.read().split()
            script.truncate(0)
            script.write("".join(f"{roll}\n" for roll in rolls[1:]))
        if not rolls:
            return fair_dice(count, sides)
        assert len(rolls[0]) == count, f"the script has {rolls[0]} where {count} dice are rolled"
        return faces(rolls[0])

    return dice


if __name__ == "__main__":
    sys.exit(main(sys.argv[2:], dice=dice_from(sys.argv[1])))
