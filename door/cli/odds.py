"""`dicedoor odds`: what a position is worth with best play."""

import json
import re
from argparse import Namespace
from typing import Any

from door.errors import DoorError
from door.rules.dice import Faces
from door.rules.game import RESIGN
from door.rules.groan import odds as groan_odds
from door.rules.groan.turns import GroanState
from door.rules.zilch import TARGET, points, scoring, winning
from door.rules.zilch.scoring import STEP, RuleSet
from door.rules.zilch.state import Choice, Footing, Position, Race
from door.screens.zilch import in_words
from door.sysop import flags, wiring
from door.sysop.flags import Parser

Answer = tuple[dict[str, Any], list[str]]
"""The same answer twice: as data for --json, and as lines for people."""


def _odds_flags(command: Parser) -> None:
    score = flags.whole_number(0, 10**7)
    streak = flags.whole_number(0, 2)
    command.add_argument("game", choices=["groan", "zilch"])
    command.add_argument(
        "roll", nargs="*", default=[], metavar="DICE", help="Zilch: the roll, such as 114456"
    )
    command.add_argument("--turn-total", type=score, metavar="N", help="Zilch: from earlier rolls")
    command.add_argument(
        "--rules", metavar="NAME", help="Zilch: a set of rules (default: the board's)"
    )
    command.add_argument(
        "--score", type=score, metavar="N", help="Zilch: banked; 0 is off the board"
    )
    command.add_argument("--against", type=score, metavar="N", help="Zilch: the other's score")
    command.add_argument("--zilches", type=streak, metavar="N", help="Zilch: in a row")
    command.add_argument("--their-zilches", type=streak, metavar="N", help="Zilch: the other's")
    command.add_argument(
        "--turns", type=flags.whole_number(1, 99), metavar="N", help="Groan: turns left"
    )
    command.add_argument("--current", type=score, metavar="N", help="Groan: Current Points")
    command.add_argument("--saved", type=score, metavar="N", help="Groan: Hi-Score Points")
    command.add_argument("--jackpot", type=score, metavar="N", help="Groan: the pot (default 0)")
    command.add_argument("--json", action="store_true", help="print JSON")


@flags.given_by(_odds_flags)
async def run(args: Namespace) -> None:
    groan_flags = (args.turns, args.current, args.saved, args.jackpot)
    if args.game == "groan" and (args.roll or args.rules or args.turn_total is not None):
        raise DoorError("DICE, --rules and --turn-total are for: dicedoor odds zilch")
    has_race = {args.score, args.against, args.zilches, args.their_zilches} != {None}
    if args.game == "groan" and has_race:
        raise DoorError("--score, --against and the Zilches are for: dicedoor odds zilch")
    if args.game == "zilch" and any(flag is not None for flag in groan_flags):
        raise DoorError("--turns, --current, --saved and --jackpot are for: dicedoor odds groan")
    rules = _rules(args) if args.game == "zilch" else scoring.STANDARD
    data, lines = _groan(args) if args.game == "groan" else _zilch(args, rules)
    if has_race:
        position = Position(_faces(args.roll), args.turn_total or 0, _race(args, rules))
        more, more_lines = _to_win(position)
        data, lines = data | more, lines + more_lines
    print(json.dumps(data, indent=2) if args.json else "\n".join(lines))


def _groan(args: Namespace) -> Answer:
    turns = args.turns or args.games["groan"].setting(wiring.load_settings(args), "turns")
    game, jackpot = GroanState(turns, args.current or 0, args.saved or 0), args.jackpot or 0
    odds = groan_odds.exact_odds(game, jackpot)
    if odds is None:
        raise DoorError("There are no odds for that position: it is beyond the table.")
    ranked = [
        ("Quit" if one == RESIGN else one.verb.capitalize(), worth) for one, worth in odds.ranked()
    ]
    position = {"turns": turns, "current": game.current, "saved": game.saved, "jackpot": jackpot}
    return (
        {**position, "expected": odds.best, "best": ranked[0][0].lower(), **odds._asdict()},
        [
            ", ".join(f"{name} {number}" for name, number in position.items()).capitalize(),
            "Expected final score, the best choice first:",
            *(f"  {action}  {worth:12.4f}" for action, worth in ranked),
        ],
    )


def _rules(args: Namespace) -> RuleSet:
    known = args.games["zilch"].variants(wiring.load_settings(args))
    if (name := args.rules or next(iter(known))) not in known:
        raise DoorError(f"There is no set of rules {name!r}. Choose from: {', '.join(known)}.")
    return RuleSet.of(known[name])


def _zilch(args: Namespace, rules: RuleSet) -> Answer:
    total, dice = args.turn_total or 0, _faces(args.roll)
    if total % STEP:
        raise DoorError(f"A turn total is 0 or more, and a multiple of {STEP}: not {total}.")
    if not dice:
        return _before_rolling(total, rules)
    options = points.options(Position(dice, total, Race(rules=rules)))
    described = [_described(choice) | {"expected": worth} for choice, worth in options]
    expected = options[0].worth if options else 0.0
    lines = [f"  {in_words(choice):<27}{worth:12.4f}" for choice, worth in options]
    return (
        {"dice": dice, "turn_total": total, "expected": expected, "options": described},
        ["Expected turn total, the best choice first:", *lines] if lines else ["Zilch: 0 points."],
    )


def _before_rolling(total: int, rules: RuleSet) -> Answer:
    expected = points.expected(scoring.DICE, total, rules)
    counts = [count for count in range(1, scoring.DICE + 1) if rules.zilch_chance(count)]
    stops = {count: points.stop_threshold(count, rules) for count in counts}
    return (
        {"dice": [], "turn_total": total, "expected": expected, "stop_at": stops},
        [
            f"Rolling six dice with {total} in hand, expect a turn total of {expected:.4f}.",
            "Dice left  Zilch risk  Stop at",
            *(
                f"{count:>9}  {rules.zilch_chance(count):>10.1%}  {stops[count]:>7}"
                for count in counts
            ),
        ],
    )


def _to_win(position: Position) -> Answer:
    win, options = winning.chance(position), winning.options(position)
    is_exact = winning.is_in_the_table(position.race)
    data: dict[str, Any] = {"win": win} if is_exact else {"win": win, "estimate": True}
    if position.dice:
        data["win_options"] = [_described(choice) | {"win": worth} for choice, worth in options]
    lines = [f"  {in_words(choice):<27}{worth:12.5f}" for choice, worth in options]
    what = "Chance of winning" if is_exact else "Estimated chance of winning"
    return data, [f"{what}, when both play their best: {win:.5f}", *lines]


def _race(args: Namespace, rules: RuleSet) -> Race:
    if args.score is None or args.against is None:
        raise DoorError("A chance of winning needs both --score and --against.")
    if args.score % STEP or args.against % STEP:
        raise DoorError(f"A score is a multiple of {STEP}.")
    if args.score >= TARGET:
        raise DoorError(f"--score must be under {TARGET}: whoever banks that has no more turns.")
    own = Footing(args.score, args.score > 0, args.zilches or 0)
    rival = Footing(args.against, args.against > 0, args.their_zilches or 0)
    return Race(own, (rival,), rivals_to_play=0 if args.against >= TARGET else None, rules=rules)


def _described(choice: Choice) -> dict[str, Any]:
    return {"keep": choice.keep, "action": "roll" if choice.rolls_on else "stop"}


def _faces(words: list[str]) -> Faces:
    digits = re.sub(r"[\s,-]", "", "".join(words))
    if words and not re.fullmatch(r"[1-6]{1,6}", digits):
        raise DoorError("DICE is the roll: one to six faces from 1 to 6, such as 114456.")
    return tuple(map(int, digits))
