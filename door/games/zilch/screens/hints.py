"""The keys on offer at a table, which depend on how the game stands."""

from door.matches.match import Match, Phase
from door.term.keys import Key
from door.ui.kit.hints import COACH, SPACE, Hint, Hints

_TALK = Hint("T", "Talk", "Say something to the table")
_MENU = Hint("P", "Menu", "The Player Menu: pose, camera, bell, mute, leave")
_CARD = Hint("I", "Card", "The scoring card")
_LEAVE = Hint("Q", "Leave", "Leave the table")
_PUT_ASIDE = Hint("M", "Later", "Put this game aside, and go to the main menu")
SIT = Hint("U", "Sit down")
HURRY = Hint(SPACE, "Hurry", "Hurry the computers until a person's turn")
PICK = Hint(
    "1-6",
    "Pick",
    "Select or deselect a die, counting from the left",
    tuple((key, key) for key in "123456"),
    on_click="Pick",
)
WITH_THE_DICE = (
    PICK,
    Hint("A", "Most", "Select the keep with the most points"),
    Hint("R", "Roll", "Keep the selection and roll the rest", is_main=True),
    Hint("S", "Stop", "Keep the selection and bank the turn", is_main=True),
)
_WHILE_WAITING = (
    Hint("S", "Start", "Start the game, with two or more seated"),
    Hint("C", "Add computer", "Add a computer player"),
    Hint("X", "", "Send a computer player away"),
    Hint(
        "1-9",
        "Seat",
        "Take a vacant seat; so do 0, - and =, and the arrows",
        ((Key.LEFT, "Seat left"), (Key.RIGHT, "Seat right")),
        on_click=Key.RIGHT,
    ),
)
_ONLY_IN_THE_HELP = (
    Hint("U", "", "Stand up, or sit down again"),
    Hint(Key.ESCAPE, "", "Back to the whole table"),
    Hint("Q", "", "Resign, and leave the table"),
)


def at_table(match: Match, place: int | None, *, has_coach: bool) -> Hints:
    if not match.seats:
        return (_LEAVE,)
    if match.phase is Phase.OVER:
        seated = (Hint("N", "Rematch"), Hint("V", "Review"))
        return (*((Hint("N", "Next game"),) if place is None else seated), _TALK, _LEAVE)
    if place is None:
        return (_CARD, _TALK, _MENU, _LEAVE)
    if match.phase is Phase.WAITING:
        return (*_WHILE_WAITING, _TALK, _MENU, _LEAVE)
    own: Hints = (*WITH_THE_DICE, COACH) if has_coach else WITH_THE_DICE
    if match.state.tallies[place].is_standing:
        own = (SIT,)
    elif match.seats[match.state.current].computer:
        own = (HURRY,)
    return (*own, _CARD, _TALK if match.has_clock else _PUT_ASIDE, _MENU, *_ONLY_IN_THE_HELP)
