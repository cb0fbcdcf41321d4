"""How to play Zilch, with this board's own numbers; and the card of what scores."""

from door.core.game import GameOptions
from door.core.plugin import Plugin
from door.games.zilch.rules.scoring import NOTHING, SINGLES, STRAIGHT, THREE_ONES, THREE_PAIRS
from door.settings import Settings
from door.text import counted
from door.ui import times
from door.ui.game_screens import prose, rule
from door.ui.kit.layout import BLANK_ROW, GAP, NARROW, Part
from door.ui.kit.parts import Figures
from door.ui.kit.theme import hotkey, label, loss, value
from door.ui.paged import Chapter

_KEEPS = (
    ("A 1, a 5", f"{SINGLES[1]}, {SINGLES[5]}"),
    ("Three 1s", THREE_ONES),
    ("Three 2s to three 6s", "200 to 600"),
    ("Each more alike", "doubles it"),
    ("Straight, 1 to 6", STRAIGHT),
    ("Three different pairs", THREE_PAIRS),
    ("Six dice with none of these", NOTHING),
)


def chapters(game: Plugin, settings: Settings) -> list[Chapter]:
    options, clock = game.options(settings), counted(game.clock_seconds(settings), "second")
    opening = label("Two to twelve players take turns with six dice. The race is to ")
    parts = [
        prose(opening + value(options["target"]) + label(".")),
        BLANK_ROW,
        rule(hotkey, "Pick", "Keys 1 to 6 are the dice from left to right, not their faces."),
        rule(hotkey, "Roll", "Keep the dice that you picked, and roll those that are left."),
        rule(hotkey, "Stop", "Bank the turn's points, and pass the dice."),
        rule(value, "Hot dice", "Keep all six, and you may roll all six again."),
        rule(value, "First bank", f"It must be {options['entry']} or more in one turn."),
        rule(loss, "Zilch", "A roll with nothing to keep loses the turn's points."),
        rule(loss, "Three Zilches", "Three in a row set your score to zero."),
        rule(value, "Final round", "At the target, all the others get one more turn."),
        BLANK_ROW,
        prose(
            label("Between people, a decision has ")
            + value(clock)
            + label(". Stand up, and your turns are passed until you sit. ")
            + label("If your line drops, call back: your seat is kept.")
        ),
    ]
    return [
        Chapter(game.title, parts, is_flush=True),
        Chapter("Scoring", scoring_card(options)),
        _by_post(game, settings),
    ]


def _by_post(game: Plugin, settings: Settings) -> Chapter:
    options, seconds = game.terms_by_post(settings)
    parts = [
        prose(label("Play somebody who is not on now: P in the lobby, or Z on their card.")),
        BLANK_ROW,
        rule(value, "A visit", f"{options['visit']} turns in a row, with no clock. You alternate."),
        rule(value, "The challenge", "You play first, unseen. It lapses in a week."),
        rule(value, "The end", "After equal visits, once either of you has the target."),
        rule(
            loss,
            "Too late",
            f"A visit not finished in {times.span(seconds)} resigns the game.",
        ),
        rule(
            value, "Ratings", "Provisional under five games. Three a day between the same people."
        ),
    ]
    return Chapter("By post", parts, is_flush=True)


def scoring_card(options: GameOptions, columns: int = NARROW) -> list[Part]:
    ending = "starts the final round: the others get one more turn."
    if "visit" in options:
        ending = "ends the game, once you have had equal visits."
    return [
        Figures(_KEEPS, 35 if columns < NARROW else 44),
        GAP,
        prose(label("Patterns come from one roll, and every kept die must score.")),
        prose(label("Reaching ") + value(options["target"]) + label(f" {ending}")),
        prose(loss("ZZZ") + label(", three Zilches in a row, resets your score to 0.")),
        prose(value("*") + label(f" means on the board: {options['entry']} in one bank.")),
    ]
