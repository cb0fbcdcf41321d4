"""Messages: whole sentences with named slots, in which each stretch has a role and no colour.

    say("{name} rolled {dice}: [loss]a turn lost[/]", name="Ann", dice=strong("3 2 5"))

A number in a slot is a value, and a string is a name. Inside [role]...[/], a slot takes that role.
Only the template is read for marks, so whatever a player has typed stays text.
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    PLAIN = "plain"
    NAME = "name"  # A long one may be shortened.
    STRONG = "strong"
    VALUE = "value"
    ACCENT = "accent"
    GOOD = "good"
    LOSS = "loss"
    KEY = "key"  # Of no use to somebody with no keyboard.


Text = tuple[tuple[str, Role], ...]

_PIECES = re.compile(r"\[(\w+|/)\]|\{(\w+)\}|([^\[{]+)")


def say(template: str, /, **slots: object) -> Text:
    said: list[tuple[str, Role]] = []
    for literal, slot, role in _parsed(template):
        if not slot:
            said.append((literal, role or Role.PLAIN))
        elif isinstance(given := slots[slot], tuple):
            said += given
        else:
            said.append((str(given), role or (Role.NAME if isinstance(given, str) else Role.VALUE)))
    return tuple(said)


@lru_cache(maxsize=1024)
def _parsed(template: str) -> list[tuple[str, str, Role | None]]:
    pieces, role = [], None
    for mark, slot, literal in _PIECES.findall(template):
        if mark:
            role = None if mark == "/" else Role(mark)
        else:
            pieces.append((literal, slot, role))
    return pieces


def plain(shown: object) -> Text:
    return ((str(shown), Role.PLAIN),)


def strong(shown: object) -> Text:
    return ((str(shown), Role.STRONG),)


def value(shown: object) -> Text:
    return ((str(shown), Role.VALUE),)


def as_text(given: Text | str) -> Text:
    return (plain(given) if given else ()) if isinstance(given, str) else given


def words(text: Text | str) -> str:
    return text if isinstance(text, str) else "".join([run for run, _ in text])


def joined(joint: str, parts: Iterable[Text]) -> Text:
    """Leaving out any that are empty."""
    first, *rest = [part for part in parts if part] or [()]
    return sum((plain(joint) + part for part in rest), first)
