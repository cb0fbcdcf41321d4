"""Two games on the same dice, turn by turn, and where their players parted ways."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from door.core.game import Action
from door.term.cells import Text, columns, lettering, words
from door.text import pad, shorten
from door.ui.kit.layout import NARROW, Box, Part
from door.ui.kit.theme import amber, label, marked, strong, value


class TurnStory(NamedTuple):
    actions: Sequence[Action] = ()
    cell: Text = ()  # How it ended, in a few characters.
    told: str = "had stopped"


class Story(NamedTuple):
    name: str
    turns: Sequence[TurnStory]
    score: int


def partings(one: Story, other: Story) -> list[int]:
    pairs = zip_longest(one.turns, other.turns, fillvalue=TurnStory())
    return [turn for turn, (mine, theirs) in enumerate(pairs) if mine.actions != theirs.actions]


def first_parting(one: Story, other: Story) -> Text:
    for turn in partings(one, other)[:1]:
        mine, theirs = ((*story.turns[turn:], TurnStory())[0].told for story in (one, other))
        parted = amber(f"Parted on turn {turn + 1}: ")
        return (
            parted
            + strong(one.name)
            + label(f" {mine}; ")
            + strong(other.name)
            + label(f" {theirs}.")
        )
    return label("The very same choices, all the way.")


class SideBySide(Part):
    """The turns run across, in as many bands as the width needs. Those played apart are lit."""

    def __init__(self, one: Story, other: Story) -> None:
        self._stories = (one, other)

    def fit(self, room: int, rows: int) -> Box:
        one, other = self._stories
        turns, parted = max(len(one.turns), len(other.turns)), partings(one, other)
        cells = [turn.cell for story in self._stories for turn in story.turns]
        pitch, names = 1 + max([2, *map(columns, cells)]), 6 if room < NARROW else 10
        total = 1 + max(len(str(story.score)) for story in self._stories)
        bands = -(-turns // max(1, (room - names - total) // pitch))
        across = -(-turns // max(1, bands))
        lines: list[Text] = []
        for first in range(0, turns, max(1, across)):
            shown = range(first, min(turns, first + across))
            numbers = [(marked if turn in parted else amber)(turn + 1) for turn in shown]
            lines.append(amber(pad("Turn", names)) + _spaced(numbers, pitch))
            for story in self._stories:
                line = strong(pad(shorten(story.name, names), names))
                line += _spaced(
                    [(*story.turns[turn:], TurnStory())[0].cell for turn in shown], pitch
                )
                lines.append(
                    line + (value(f"{story.score:>{total + 1}}") if shown[-1] == turns - 1 else ())
                )
        layers = [(0, y, lettering(line)) for y, line in enumerate(lines)]
        return Box(max([0, *map(columns, lines)]), len(lines), layers)

    def lines(self, columns: int) -> Iterable[str]:
        for story in self._stories:
            cells = " ".join(words(turn.cell) for turn in story.turns)
            yield f"{story.name}, turn by turn: {cells}. Score {story.score}."


def _spaced(cells: Sequence[Text], pitch: int) -> Text:
    return sum((label(" " * (pitch - columns(cell))) + cell for cell in cells), ())
