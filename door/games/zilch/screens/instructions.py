"""How to play Zilch, with this board's own numbers; and the card of what scores."""

from door.core.plugin import Plugin
from door.games.zilch.rules.scoring import NOTHING, SINGLES, STRAIGHT, THREE_ONES, THREE_PAIRS
from door.settings import Settings
from door.term.cells import Text
from door.text import counted
from door.ui.game_screens import Chapter, rule
from door.ui.kit.theme import hotkey, label, loss, strong, value

_KEEPS = (
    ("A 1", SINGLES[1]),
    ("A 5", SINGLES[5]),
    ("Three 1s", THREE_ONES),
    ("Three of another number", "100 x the number"),
    ("Four, five or six alike", "2, 4 or 8 x three alike"),
    ("Straight, 1 to 6", STRAIGHT),
    ("Three different pairs", THREE_PAIRS),
    ("Six dice with none of these", f"{NOTHING}, for all six"),
)


def chapter(game: Plugin, settings: Settings) -> Chapter:
    options = game.options(settings)
    return game.title, [
        label("Two to twelve players take turns with six dice. The race is to ")
        + value(options["target"])
        + label("."),
        (),
        rule(hotkey, "Roll", "Select dice that score, and roll those that are left."),
        rule(hotkey, "Stop", "Bank the turn's points, and pass the dice."),
        rule(value, "Hot dice", "Keep all six, and you may roll all six again."),
        rule(value, "First bank", f"It must be {options['entry']} or more in one turn."),
        rule(loss, "Zilch", "A roll with nothing to keep loses the turn's points."),
        rule(loss, "Three Zilches", "Three in a row set your score to zero."),
        rule(value, "Final round", "At the target, all the others get one more turn."),
        (),
        label("A decision has ")
        + value(counted(game.pace(settings).seconds, "second"))
        + label(". Stand up, and your turns are passed"),
        label("until you sit. If your line drops, call back: your seat is kept."),
    ]


def scoring_card() -> list[Text]:
    return [
        *(strong(f"{keep:<31}") + value(points) for keep, points in _KEEPS),
        (),
        label("Patterns come from one roll, and every kept die must score."),
        label("At a seat, ")
        + value("*")
        + label(" is on the board and ")
        + loss("Z")
        + label(" is a Zilch in a row."),
    ]
