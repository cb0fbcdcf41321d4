"""The log of a match, as text: a word for each move.

2r:114456       Place 2 (0 is left out) took the action whose letter is r, and rolled these.
2k014           An action with the numbers 0, 1 and 4.
2k(0,12):(20)   The same, where any of them is not one digit.
r:375@1200      The Jackpot had changed, to 1200.

Logs from release 1.1 also have ! or ? after a move that was judged as it was made.
"""

import re
from collections.abc import Iterator
from typing import Any

from door.rules.absence import (
    ABANDON,
    CALL_BACK,
    HANG_UP,
    LOSE_ON_TIME,
    SIT,
    STAND,
    STAND_IN,
    TIME_OUT,
)
from door.rules.game import RESIGN, Action, Game, Move

_COMMON_LETTERS = {
    RESIGN.verb: "Q",
    TIME_OUT.verb: "T",
    LOSE_ON_TIME.verb: "L",
    HANG_UP.verb: "H",
    CALL_BACK.verb: "C",
    ABANDON.verb: "A",
    STAND_IN.verb: "P",
    STAND.verb: "u",
    SIT.verb: "d",
}
_NUMBERS = r"\d+|\(-?\d+(?:,-?\d+)*\)"
_WORD = re.compile(rf"(\d*)([A-Za-z])({_NUMBERS})?(?::({_NUMBERS}))?(?:@(\d+))?[!?]?")


def append(rules: Game[Any], log: str, move: Move) -> str:
    verb, numbers = move.action
    word = f"{move.place or ''}{rules.letters.get(verb) or _COMMON_LETTERS[verb]}"
    if verb in rules.tentative and last_word(log).startswith(word):
        log = without_last_move(log)
    word += _written(numbers) + (f":{_written(move.dice)}" if move.dice else "")
    if move.jackpot != _last_jackpot(log):
        word += f"@{move.jackpot}"
    return f"{log} {word}" if log else word


def read(rules: Game[Any], log: str) -> Iterator[Move]:
    jackpot = 0
    verbs = {letter: verb for verb, letter in {**_COMMON_LETTERS, **rules.letters}.items()}
    for word in log.split():
        if not (parts := _WORD.fullmatch(word)):
            raise ValueError(f"{word!r} is not a move")
        place, letter, numbers, dice, pot = parts.groups("")
        jackpot = int(pot or jackpot)
        yield Move(
            int(place or 0), Action(verbs[letter], _numbers(numbers)), _numbers(dice), jackpot
        )


def last_word(log: str) -> str:
    return log[log.rfind(" ") + 1 :]


def without_last_move(log: str) -> str:
    return log.rpartition(" ")[0]


def _written(numbers: tuple[int, ...]) -> str:
    if all(0 <= number <= 9 for number in numbers):
        return "".join(map(str, numbers))
    return f"({','.join(map(str, numbers))})"


def _numbers(written: str) -> tuple[int, ...]:
    return tuple(map(int, written[1:-1].split(",") if written.startswith("(") else written))


def _last_jackpot(log: str) -> int:
    _, is_noted, rest = log.rpartition("@")
    return int(rest.partition(" ")[0].rstrip("!?")) if is_noted else 0
