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
SKIP = Hint(SPACE, "Skip the replay")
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
_SEAT = Hint(
    "1-9",
    "Seat",
    "Take a vacant seat; so do 0, - and =, and the arrows",
    ((Key.LEFT, "Seat left"), (Key.RIGHT, "Seat right")),
    on_click=Key.RIGHT,
)
_OWN_TABLE = Hint("O", "Table", "Choose the target and the clock, invite, or remove")
_SIT_IN = Hint("J", "Join", "Take a seat, if one is free")
_LATER = Hint("Q", "Later", "Leave this game to wait. To resign, use the Player Menu")
_ONLY_IN_THE_HELP = (
    Hint("U", "", "Stand up, or sit down again"),
    Hint(Key.ESCAPE, "", "Back to the whole table"),
    Hint("Q", "", "Resign, and leave the table"),
)


def at_table(
    match: Match, place: int | None, *, has_played: bool, has_coach: bool, waiting: int
) -> Hints:
    """`waiting` is how many other games by post wait for this player."""
    onward = (Hint("G", "Next game", "Another game by post waits for you"),) if waiting else ()
    if not match.seats:
        return (*onward, _LEAVE)
    if match.phase is Phase.OVER:
        again = (Hint("N", "Rematch"), Hint("V", "Review")) if has_played else ()
        return (*onward, *again, _TALK, _LEAVE)
    if place is None:
        return (*[_SIT_IN] * (match.phase is Phase.WAITING), _CARD, _TALK, _MENU, _LEAVE)
    if match.phase is Phase.WAITING:
        return _while_waiting(match, place)
    if not match.pace.has_table:
        own: Hints = WITH_THE_DICE if place == match.state.current else onward
        return (*own, _CARD, _TALK, _MENU, _LATER)
    own = (*WITH_THE_DICE, COACH) if has_coach else WITH_THE_DICE
    if match.register[place].is_standing:
        own = (SIT,)
    elif match.seats[match.state.current].computer:
        own = (HURRY,)
    return (*own, _CARD, _TALK if match.has_clock else _PUT_ASIDE, _MENU, *_ONLY_IN_THE_HELP)


def _while_waiting(match: Match, place: int) -> Hints:
    has_computers = any(seat.computer for seat in match.seats.values())
    return (
        Hint("S", "Start", "Start the game, with two or more seated"),
        Hint("C", "Add computer", "Add a computer player"),
        Hint("X", "Remove" * has_computers, "Send a computer player away; so does its seat's key"),
        *[_OWN_TABLE] * (place == match.opener),
        _SEAT,
        _TALK,
        _MENU,
        _LEAVE,
    )
