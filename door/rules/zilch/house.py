"""House rules: the sets that ship, and checking those that a sysop writes."""

import re
from collections.abc import Mapping
from typing import Any

from door.rules.zilch.scoring import ADD, DICE, DOUBLE, NONE, RESET, SIDES, STEP, Pattern, RuleSet

STANDARD_NAME = "zilch"
SHIPPED: Mapping[str, Mapping[str, Any]] = {
    STANDARD_NAME: {},
    "farkle": {
        "three_ones": 300,
        "more_alike": [1000, 2000, 3000],
        "straight": 1500,
        "three_pairs": 1500,
        "four_and_pair": 1500,
        "two_triples": 2500,
        "nothing": 0,
        "three_zilches": 0,
    },
    "plain": {
        "more_alike": NONE,
        "straight": 0,
        "three_pairs": 0,
        "nothing": 0,
        "three_zilches": 0,
    },
}
MOST_SETS, LONGEST_NAME = 9, 12
MOST_POINTS = 10_000
_MOST = {"one": 500, "five": 500, "three_ones": 5000, "nothing": 2000, "least_bank": 5000}
_WORDS = {"more_alike": (DOUBLE, ADD, NONE), "three_zilches": (RESET,)}


def require_sound(sets: object, prefix: str) -> None:
    """Raises `ValueError`, naming the key. `prefix` is the table's own name in the file."""
    if not isinstance(sets, dict) or not all(isinstance(keys, dict) for keys in sets.values()):
        raise ValueError(f"each set needs a section with its name, such as [{prefix}.family].")
    if len(sets) > MOST_SETS:
        raise ValueError(f"{prefix} has {len(sets)} sets, and {MOST_SETS} is the limit.")
    for name, keys in sets.items():
        if not re.fullmatch(f"[A-Za-z0-9_-]{{1,{LONGEST_NAME}}}", name):
            raise ValueError(
                f"in {prefix}, {name[:40]!r} is no name for a set. Use up to {LONGEST_NAME}"
                " letters, digits, - and _."
            )
        if name.lower() in SHIPPED:
            raise ValueError(f"[{prefix}.{name}] has the name of a set that ships. Choose another.")
        if mistake := next(filter(None, map(_mistake_in_key, keys, keys.values())), ""):
            raise ValueError(f"in [{prefix}.{name}], {mistake}")
        if mistake := _mistake_in_whole(RuleSet.of(keys)):
            raise ValueError(f"in [{prefix}.{name}], {mistake}")


def _mistake_in_key(key: str, given: object) -> str:
    if key not in RuleSet._fields:
        return (
            f"there is no rule {key[:40]!r}. The rules are {', '.join(RuleSet._fields)}."
            " Any other setting must come above the first [section]."
        )
    most, words = _MOST.get(key, MOST_POINTS), _WORDS.get(key, ())
    if given in words:
        return ""
    wanted = f"a multiple of {STEP} from 0 to {most}"
    numbers = [given]
    if key == "more_alike":
        wanted = (
            f"the points for four, five and six alike, such as [1000, 2000, 3000], each {wanted}"
        )
        numbers = given if isinstance(given, list) and len(given) == 3 else [None]
    if all(type(one) is int and one in range(0, most + 1, STEP) for one in numbers):
        return ""
    choices = "".join(f'"{word}", ' for word in words) + ("or " if words else "")
    why = ""
    if key == "least_bank" and type(given) is int and given > most:
        why = " A turn could never end in a bank."
    if isinstance(given, str) and given.isdecimal():
        why = " Take away the quotes."
    return f"{key} must be {choices}{wanted}, not {repr(given)[:40]}.{why}"


def _mistake_in_whole(rules: RuleSet) -> str:
    patterns = [getattr(rules, pattern) for pattern in Pattern]
    if not (rules.one or rules.five or rules.three_ones or any(patterns)):
        return "nothing scores but three alike, as one, five and every other pattern are 0."
    alike = (rules.score([face] * DICE) or 0 for face in range(1, SIDES + 1))
    if rules.least_bank > (best := max(*alike, *patterns)):
        return (
            f"least_bank is {rules.least_bank}, and six dice score {best} at most."
            " A turn could almost never end in a bank."
        )
    return ""
