"""Two games on the same dice, turn by turn, and where their players parted ways."""

from collections.abc import Iterable, Sequence
from itertools import count, zip_longest
from math import ceil
from typing import NamedTuple

from door.core.game import Action
from door.term.cells import Text, columns, words
from door.text import pad, shorten
from door.ui.kit.layout import NARROW, Box, Part
from door.ui.kit.theme import amber, label, marked, strong


class TurnStory(NamedTuple):
    actions: Sequence[Action] = ()
    cell: Text = ()  # How it ended, in a few characters.
    told: str = "had stopped"


class Story(NamedTuple):
    name: str
    turns: Sequence[TurnStory]
    score: int


def first_parting(one: Story, other: Story) -> Text:
    for number, (mine, theirs) in _paired(one, other):
        if mine.actions != theirs.actions:
            parted = amber(f"Parted on turn {number}: ")
            first = strong(one.name) + label(f" {mine.told}; ")
            return parted + first + strong(other.name) + label(f" {theirs.told}.")
    return label("The very same choices, all the way.")


class SideBySide(Part):
    """The turns run across, in as many bands as the width needs. Those played apart are lit."""

    def __init__(self, one: Story, other: Story) -> None:
        self._stories = (one, other)

    def fit(self, room: int, rows: int) -> Box:
        one, other = self._stories
        names = 5 if room < NARROW else 8
        labels = [amber(pad("Turn", names))]
        labels += [strong(pad(shorten(story.name, names), names)) for story in self._stories]
        grid = []
        for number, (mine, theirs) in _paired(one, other):
            role = amber if mine.actions == theirs.actions else marked
            grid.append(_aligned(role(number), mine.cell, theirs.cell))
        grid.append(_aligned(amber("All"), strong(one.score), strong(other.score)))
        for bands in count(1):
            across = ceil((len(grid) - 1) / bands) or 1
            lines = [
                sum((column[row] for column in band), labels[row])
                for band in _bands(grid, across)
                for row in range(len(labels))
            ]
            if (width := max(map(columns, lines))) <= room or across == 1:
                break
        return Box.of_lines(width, lines)

    def lines(self, columns: int) -> Iterable[str]:
        for story in self._stories:
            cells = " ".join(words(turn.cell) for turn in story.turns)
            yield f"{story.name}, turn by turn: {cells}. Score {story.score}."


def _paired(one: Story, other: Story) -> Iterable[tuple[int, tuple[TurnStory, TurnStory]]]:
    return enumerate(zip_longest(one.turns, other.turns, fillvalue=TurnStory()), 1)


def _bands(grid: list[list[Text]], across: int) -> list[list[list[Text]]]:
    """The last column holds the totals, and stays with the last turn."""
    *turns, totals = grid
    *bands, last = [turns[first : first + across] for first in range(0, len(turns) or 1, across)]
    return [*bands, [*last, totals]]


def _aligned(*cells: Text) -> list[Text]:
    pitch = 1 + max([2, *map(columns, cells)])
    return [label(" " * (pitch - columns(cell))) + cell for cell in cells]
