"""A screen at one moment: its nodes, what can be done on it, and anything that it is asking.

The footer, the help, the plain prompt, the menus and a browser's buttons all come from the one list
of bindings.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from door.view.nodes import Board, Dice, GameTable, Nodes, Shareable
from door.view.text import Text


class Listed(Enum):
    ALWAYS = auto()
    IN_HELP = auto()
    NEVER = auto()  # A key that does nothing now, and says why; or one that a node sends.


class Binding(NamedTuple):
    """One that `is_numbered` comes as such as "game 3", and its action is given the number."""

    key: str
    name: str
    action: Callable[..., object]  # It may be a coroutine function.
    help: str = ""
    state: str = ""  # Beside it in a menu.
    menu: str = ""  # The `Menu` that it is in, if any.
    also: Sequence[str] = ()  # Other keys that do the same.
    listed: Listed = Listed.ALWAYS
    is_main: bool = False  # Pressed again and again, so its button goes under the thumb.
    is_costly: bool = False  # So its button is kept apart from the others.
    is_numbered: bool = False  # If it is listed, the number is that of the row that is picked.
    is_for_keyboards: bool = False  # By touch, a node does its work.
    address: str = ""  # Where it leads, if that is all that it does.


class Field(NamedTuple):
    """A line of text that is asked for."""

    prompt: str
    longest: int
    purpose: str = ""  # In the words of HTML's autocomplete. A password is not shown.
    text: str = ""  # To start from.
    suggestions: Sequence[str] = ()
    suggestions_title: str = ""
    hidden_until: float = 0  # Typing that begins before this monotonic time may be a password.

    @property
    def is_secret(self) -> bool:
        return self.purpose.endswith("password")


class Typed(str):
    """What was entered in a field, as against a key."""

    was_hidden = False


class Panel(NamedTuple):
    """It lies over the screen, and its bindings take the place of the screen's."""

    title: str
    nodes: Nodes
    bindings: Sequence[Binding] = ()
    note: str = ""  # What is going on underneath,
    clock: str = ""  # and the time that is left for it.


class Banner(NamedTuple):
    """The top line of every screen."""

    pot: int
    who: str = ""
    did: str = ""
    briefly: str = ""  # The same, for a narrow screen.
    is_loud: bool = False


class Cursor:
    """Where a caller is on a screen that a terminal shows a part of at a time."""

    page = 0
    lit = 0  # Among the items of its menus.
    lit_in_panel = 0
    row: int | None = None  # Of a sheet, while one is being picked.
    columns = 0  # Which set of a sheet's, where they do not all fit.


class Frame(NamedTuple):
    address: str
    title: str
    nodes: Nodes
    bindings: Sequence[Binding]
    cursor: Cursor
    panel: Panel | None = None
    question: str = ""
    field: Field | None = None
    notice: str = ""  # What came of the last key.
    announcement: str = ""  # From elsewhere.
    tip: Text = ()  # For a newcomer.
    player: str = ""
    minutes_left: int | None = None
    is_own_turn: bool = False
    is_result: bool = False
    share: Shareable | None = None
    is_replacement: bool = False  # For the screen before it, to which there is no going back.
    presses: int = 0  # So far on this screen. The same notice is said again after another.

    @property
    def dice(self) -> Dice | None:
        """Those that can be seen to roll."""
        for node in self.nodes:
            if isinstance(node, Board):
                return node.dice
            if isinstance(node, GameTable):
                return next((one for one in node.inside if isinstance(one, Dice)), None)
        return None
