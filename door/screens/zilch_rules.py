"""A set of Zilch's rules in words: its card, how it differs from another, why a keep scores."""

from collections import Counter
from collections.abc import Sequence

from door.rules import GameOptions
from door.rules.dice import Faces
from door.rules.zilch.scoring import ADD, DOUBLE, NONE, RESET, Pattern, RuleSet
from door.rules.zilch.state import rules_in
from door.view.nodes import Figures, Node, Nodes, Paragraph
from door.view.text import plain, say

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_PATTERNS = {
    Pattern.STRAIGHT: ("a straight", "Straight, 1 to 6"),
    Pattern.THREE_PAIRS: ("three pairs", "Three different pairs"),
    Pattern.FOUR_AND_PAIR: ("four alike and a pair", "Four alike and a pair"),
    Pattern.TWO_TRIPLES: ("two triples", "Two triples"),
    Pattern.NOTHING: ("six dice with no score", "Six dice with none of these"),
}
_BRIEFLY = {
    "one": "A 1",
    "five": "A 5",
    "three_ones": "Three 1s",
    "more_alike": "4, 5, 6 alike",
    "straight": "Straight",
    "three_pairs": "Three pairs",
    "four_and_pair": "Four and a pair",
    "two_triples": "Two triples",
    "nothing": "Six worthless",
    "least_bank": "Least bank",
    "three_zilches": "Three Zilches",
}
_MORE_ALIKE = {DOUBLE: "doubles it", ADD: "adds it again", NONE: "nothing extra"}


def card(options: GameOptions) -> Nodes:
    rules = rules_in(options)
    singles = {f"a {face}": rules.single(face) for face in (1, 5) if rules.single(face)}
    keeps: list[tuple[str, object]] = [
        (", ".join(singles).capitalize(), ", ".join(map(str, singles.values()))),
        ("Three 1s", rules.three_ones),
        ("Three 2s to three 6s", "200 to 600"),
    ]
    if isinstance(rules.more_alike, tuple):
        keeps.append((_BRIEFLY["more_alike"], _value_of(rules, "more_alike")))
    elif rules.more_alike != NONE:
        keeps.append(("Each more alike", _MORE_ALIKE[rules.more_alike]))
    keeps += [(name, getattr(rules, pattern)) for pattern, (_, name) in _PATTERNS.items()]
    ending = "Reaching {target} starts the final round: the others get one more turn."
    if "visit" in options:
        ending = "Reaching {target} ends the game, once you have had equal visits."
    told: list[Node] = [
        Figures([(name, points) for name, points in keeps if points]),
        Paragraph("Patterns come from one roll, and every kept die must score."),
        Paragraph(say(ending, target=options["target"])),
    ]
    if rules.three_zilches:
        cost = f"costs {rules.three_zilches}"
        if rules.three_zilches == RESET:
            cost = "resets your score to 0"
        told.append(Paragraph(say(f"[loss]ZZZ[/], three Zilches in a row, {cost}.")))
    entry = "[value]*[/] means on the board: {entry} in one bank."
    if rules.least_bank:
        entry += f" No bank may be under {rules.least_bank}."
    return [*told, Paragraph(say(entry, entry=plain(options["entry"])))]


def differences(rules: RuleSet, usual: RuleSet) -> list[tuple[str, object]]:
    return [(_BRIEFLY[key], _value_of(rules, key)) for key in rules.unlike(usual)]


def _value_of(rules: RuleSet, key: str) -> object:
    given = getattr(rules, key)
    if key == "more_alike" and isinstance(given, tuple):
        return "/".join(map(str, given))
    if key == "more_alike":
        return {DOUBLE: "each doubles", ADD: "each adds three", NONE: "nothing extra"}[given]
    if key == "three_zilches":
        return "back to 0" if given == RESET else f"cost {given}" if given else "cost nothing"
    return given or {"nothing": "a Zilch", "least_bank": "none"}.get(key, "no score")


def price_of_three_zilches(rules: RuleSet) -> str:
    if rules.three_zilches == RESET:
        return "Three in a row set your score to zero."
    return f"Three in a row cost you {rules.three_zilches} points." if rules.three_zilches else ""


def what_scores(rules: RuleSet) -> list[str]:
    """The commonest patterns, for a first game's tips."""
    return [*(f"{face}s" for face in (1, 5) if rules.single(face)), "three alike"]


def why_it_scores(rules: RuleSet, keep: Faces) -> str:
    if pattern := rules.pattern(keep):
        return _PATTERNS[pattern][0]
    counts = Counter(sorted(keep)).most_common()
    return listed([f"a {face}" if n == 1 else f"{_NUMBERS[n]} {face}s" for face, n in counts])


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
