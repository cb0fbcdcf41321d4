"""The log of a match, as text: a word for each move.

2r:114456       Place 2 (0 is left out) took the action whose letter is r, and rolled these.
2k014           An action with the numbers 0, 1 and 4.
r:375@1200?     The Jackpot had changed, to 1200. The choice was a mistake; ! is the best one.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from door.core.dice import Faces
from door.core.game import ABANDON, CALL_BACK, HANG_UP, RESIGN, TIME_OUT, Action, Game

_COMMON_LETTERS = {
    RESIGN.verb: "Q",
    TIME_OUT.verb: "T",
    HANG_UP.verb: "H",
    CALL_BACK.verb: "C",
    ABANDON.verb: "A",
}
_MARKS = {True: "!", False: "?", None: ""}
_WORD = re.compile(r"(\d*)([A-Za-z])(\d*)(?::(\d+))?(?:@(\d+))?([!?]?)")


class Move(NamedTuple):
    place: int
    action: Action
    dice: Faces = ()
    jackpot: int = 0
    was_best: bool | None = None


def append(rules: Game[Any], log: str, move: Move) -> str:
    verb, numbers = move.action
    word = f"{move.place or ''}{rules.letters.get(verb) or _COMMON_LETTERS[verb]}"
    earlier, _, last = log.rpartition(" ")
    if verb in rules.tentative and last.startswith(word):
        log = earlier
    word += _digits(numbers) + (f":{_digits(move.dice)}" if move.dice else "")
    if move.jackpot != _last_jackpot(log):
        word += f"@{move.jackpot}"
    return f"{log} {word}{_MARKS[move.was_best]}".lstrip()


def read(rules: Game[Any], log: str) -> Iterator[Move]:
    jackpot = 0
    verbs = {letter: verb for verb, letter in {**rules.letters, **_COMMON_LETTERS}.items()}
    for word in log.split():
        if not (parts := _WORD.fullmatch(word)):
            raise ValueError(f"{word!r} is not a move")
        place, letter, numbers, dice, pot, mark = parts.groups("")
        jackpot = int(pot or jackpot)
        action = Action(verbs[letter], tuple(map(int, numbers)))
        was_best = mark == "!" if mark else None
        yield Move(int(place or 0), action, tuple(map(int, dice)), jackpot, was_best)


def last_mover(log: str) -> int:
    return int(re.split("[A-Za-z]", log.rpartition(" ")[2])[0] or 0)


def choices(log: str, place: int) -> list[bool]:
    """For each marked move of one player, whether it was the best."""
    return [mark == "!" for mark in re.findall(rf"(?<!\S){place or ''}[A-Za-z]\S*([!?])", log)]


def _digits(numbers: tuple[int, ...]) -> str:
    return "".join(map(str, numbers))


def _last_jackpot(log: str) -> int:
    _, is_noted, rest = log.rpartition("@")
    return int(rest.partition(" ")[0].rstrip("!?")) if is_noted else 0
