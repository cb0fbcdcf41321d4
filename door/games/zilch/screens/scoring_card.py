"""What scores in Zilch, for the instructions and for the card at the table."""

from door.games.zilch.rules.scoring import NOTHING, SINGLES, STRAIGHT, THREE_ONES, THREE_PAIRS
from door.term.cells import Text
from door.ui.kit.theme import label, loss, strong, value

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
