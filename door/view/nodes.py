"""What a screen holds. A node says what a thing is; each renderer decides how it looks."""

from collections.abc import Sequence
from typing import NamedTuple, Union

from door.view.text import Role, Text

Nodes = Sequence["Node"]
CAMERAS = WHOLE_TABLE, CLOSE_UP, SCORE_SHEET = "whole table", "dice close-up", "score sheet"
# Words


class Title(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: Text | str
    is_live: bool = False  # It changes as the caller watches, and what follows should keep still.
    is_optional: bool = False  # The first thing to go, where room is short.


class Happenings(NamedTuple):
    """What has just happened, each with a serial number. The last matters most."""

    items: Sequence[tuple[int, Text]]


class Headlines(NamedTuple):
    """The most important first."""

    items: Sequence[Text]
    keys: Sequence[str] = ()  # What a tap on each sends, if anything.


class Remark(NamedTuple):
    serial: int
    speaker: str  # Empty where the screen has said whose they are.
    words: str


class Talk(NamedTuple):
    """What players have said, the oldest first. Nothing in it can pass for the door's own words."""

    remarks: Sequence[Remark]
    is_whole: bool = False  # Otherwise, as many of the latest as there is room for.


class Definitions(NamedTuple):
    items: Sequence[tuple[Text, Text | str]]
    size: int = 0  # Of the longest term, if that is in another part of the same list.


class Shareable(NamedTuple):
    """A line to copy and paste somewhere else. A page adds the address to it."""

    text: str
    address: str = ""


# Figures


class Figures(NamedTuple):
    items: Sequence[tuple[str, object]]
    title: str = ""


class BigNumber(NamedTuple):
    """The point of a screen. Some other node says in words what it is."""

    shown: str


class Gauge(NamedTuple):
    name: str
    amount: int
    full: int
    role: Role
    is_countdown: bool = False  # Of a few things, such as turns, that are used up one by one.


class Gauges(NamedTuple):
    items: Sequence[Gauge]


class Column(NamedTuple):
    title: str
    size: int  # The characters that its contents usually have, at most.
    role: Role = Role.PLAIN
    is_number: bool = False
    is_pinned: bool = False  # Always shown, where there is no room for all the columns.
    least: int = 20  # The characters that must be kept, if its contents are shortened.


class Sheet(NamedTuple):
    """Rows under headings. With a `total`, these are only the rows from `start` on, and a renderer
    that wants others sends the key "rows N".
    """

    title: str
    subtitle: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[object]]
    if_empty: str = ""
    marked_row: int | None = None  # The caller's own, among `rows`.
    keys: Sequence[str] = ()  # What each row sends when it is opened, such as "player 12".
    # What that shows, such as "Card". With none, opening rows is what the sheet is for.
    opens: str = ""
    start: int = 0
    total: int | None = None
    own_row: int | None = None  # The caller's, among them all.


class Chart(NamedTuple):
    """How a figure went up and down. `marks` are by the index of a point."""

    title: str
    points: Sequence[float]
    low: float
    high: float
    form: str  # For `format`.
    marks: Sequence[tuple[int, str]] = ()


class Bars(NamedTuple):
    title: str
    values: Sequence[int]


class Chances(NamedTuple):
    shares: Sequence[tuple[str, float]]  # By name.
    is_estimate: bool


class Finish(NamedTuple):
    name: str
    score: int
    note: str
    has_won: bool


class Ranking(NamedTuple):
    rows: Sequence[Finish]


class Turn(NamedTuple):
    brief: Text  # How it ended, in a few characters.
    told: str


class TurnByTurn(NamedTuple):
    """Games side by side: for each a name, its turns and its score."""

    games: Sequence[tuple[str, Sequence[Turn], int]]
    parted: frozenset[int]  # The turns, from 1, on which their players chose differently.
    legend: Text
    verdict: str


# Pictures and dice


class Art(NamedTuple):
    """One of the pictures in ansi/. With no `title` it is ornament, and may be left out."""

    name: str
    frame: int = 0
    title: str = ""


class Die(NamedTuple):
    face: str  # As it is read out.
    frame: int  # On its sheet of art.
    key: str = ""  # That picks it.
    is_selected: bool = False
    is_kept: bool = False


class Dice(NamedTuple):
    art: str
    dice: Sequence[Die]
    throw: int = 0  # When it changes, the dice are seen to roll.
    rolling: Sequence[int] = ()  # The frames that they show meanwhile.
    moment: str = ""  # A picture that follows a great or a terrible throw.
    tray: int = 0  # For dice that are picked from: how many there are in all.
    roll_key: str = ""  # What a tap on a die with no key of its own sends.


class Seat(NamedTuple):
    name: str  # Empty if it is vacant.
    key: str = ""
    pose: int = 0  # Its figure's frame.
    score: int | None = None  # None for one who is not playing: not yet, or no longer.
    status: str = ""  # In a word, such as "invited" or "resigned".
    is_starred: bool = False
    strikes: str = ""  # A letter for each.
    notes: str = ""  # The status, the star and the strikes, in words.
    best_turn: int = 0
    has_turn: bool = False
    is_own: bool = False


class GameTable(NamedTuple):
    """Players round a table, and what is on it."""

    seats: Sequence[Seat]
    inside: Nodes
    turn: str  # Whose it is; or before the game, the table's name.
    goal: str
    clock: str = ""
    status: Text = ()
    is_status_own: bool = False  # It is about the caller, so worth reading out.
    is_urgent: bool = False  # The caller's time is nearly up.
    camera: str = ""
    turn_number: int = 0  # 0 before the game.


class Board(NamedTuple):
    """One player's dice, and what they have made."""

    dice: Dice
    below: Nodes


# Choices


class Menu(NamedTuple):
    """The screen's bindings that have this for their `menu`."""

    name: str
    is_minor: bool = False
    is_explained: bool = False  # Each item's help must be read before it is chosen.


class Prompt(NamedTuple):
    """Where the field goes that is being filled in. Without one, it goes below everything."""


# Groups


class Section(NamedTuple):
    title: str
    nodes: Nodes


class Pair(NamedTuple):
    """Side by side, or else one above the other."""

    first: Nodes
    second: Nodes
    is_second_pressing: bool = False  # Then it is the one that goes above.


class Outcome(NamedTuple):
    """A result, with a trophy or a long face."""

    is_happy: bool
    nodes: Nodes


class Chapter(NamedTuple):
    title: str
    nodes: Nodes
    is_prose: bool = False


class Chapters(NamedTuple):
    """A screen's whole body, too long to be seen at once."""

    chapters: Sequence[Chapter]


Node = Union[  # noqa: UP007 - with | it would be built again for each member
    Title, Paragraph, Happenings, Headlines, Talk, Definitions, Shareable,
    Figures, BigNumber, Gauges, Sheet, Chart, Bars, Chances, Ranking, TurnByTurn,
    Art, Dice, GameTable, Board, Menu, Prompt, Section, Pair, Outcome, Chapters,
]  # fmt: skip
