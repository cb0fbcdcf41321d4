"""The renderer for plain mode: each node in words, a line at a time.

It says all that is true now. The transcript prints only the lines that it has not just printed, so
a line comes with an occasion: the same words are printed again when that changes.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from door.text import printable, wrap
from door.view import nodes
from door.view.cells import sheets
from door.view.frame import Binding
from door.view.nodes import Node, Nodes
from door.view.text import words

POINTS_SPOKEN = 12


class Said(NamedTuple):
    words: str
    occasion: Hashable = None
    is_news: bool = False  # So it is not said again on a change of screen.


class Telling(NamedTuple):
    columns: int
    bindings: Sequence[Binding] = ()
    view: int = 0  # Which set of a sheet's columns.
    occasion: Hashable = None

    def of(self, shown: Nodes) -> Iterator[Said]:
        for node in shown:
            for line in self._node(node):
                said = Said(line, self.occasion) if isinstance(line, str) else line
                if said.words:
                    yield said

    def _node(self, node: Node) -> Iterator[str | Said]:
        match node:
            case nodes.Title(title) | nodes.Art(title=title):
                yield title.upper()
            case nodes.Paragraph(text):
                yield words(text)
            case nodes.Happenings(items):
                yield from (Said(words(text), serial, True) for serial, text in items)
            case nodes.Headlines(items, keys):
                for text, key in zip_longest(items, keys, fillvalue=""):
                    yield f"[{key}] {words(text)}" if len(key) == 1 else words(text)
            case nodes.Talk(remarks, is_whole):
                for serial, speaker, remark in remarks:
                    whole = printable(f"{speaker}: {remark}" if speaker else remark)
                    for line in wrap(whole, self.columns - 2):
                        yield Said(f"> {line.strip()}", serial, not is_whole)
            case nodes.Definitions(items):
                yield from (f"{words(term)}: {words(meaning)}" for term, meaning in items)
            case nodes.Shareable(text):
                yield f"To share: {text}"
            case nodes.Figures(items, title):
                said = [f"{name} {shown}" for name, shown in items]
                yield from [f"{title}: {', '.join(said)}"] if title else said
            case nodes.Gauges(items):
                yield ", ".join(f"{gauge.name} {gauge.amount}" for gauge in items)
            case nodes.Sheet():
                yield node.subtitle
                yield from sheets.viewed(node, self.columns, self.view).as_text()
            case nodes.Chart(title, points, form=form):
                spoken = (*points[: -1 : ceil(len(points) / POINTS_SPOKEN)], points[-1])
                yield f"{title}, as it went: {', '.join(format(one, form) for one in spoken)}"
            case nodes.Bars(title, values):
                yield f"{title}: {', '.join(map(str, values))}"
            case nodes.Chances(shares, is_estimate):
                said = [f"{name} {share:.0%}" for name, share in shares]
                yield f"{'Estimate' if is_estimate else 'To win'}: {', '.join(said)}"
            case nodes.Ranking(rows):
                for at, row in enumerate(rows):
                    yield Said(f"  {row.name} {row.score} {row.note}".rstrip(), at)
            case nodes.TurnByTurn(games):
                for name, turns, score in games:
                    told = (f"turn {at}, {turn.told}" for at, turn in enumerate(turns, 1))
                    yield f"{name}: {'; '.join(told)}. Score {score}."
                yield node.verdict
            case nodes.Dice() if any(die.key for die in node.dice):
                yield Said(_dice(node), node.throw)
            case nodes.GameTable():
                yield from self._table(node)
            case nodes.Menu(name, is_explained=is_explained):
                for item in (one for one in self.bindings if one.menu == name):
                    more = item.help if is_explained else item.state
                    yield f" [{item.key}] {item.name}" + (f": {more}" if more else "")
            case nodes.Section(title, inside):
                yield f"{title}:"
                yield from self.of(inside)
            case nodes.Pair(first, second, is_second_pressing):
                yield from self.of([*second, *first] if is_second_pressing else [*first, *second])
            case nodes.Board(below=inside) | nodes.Outcome(nodes=inside):
                yield from self.of(inside)
            case nodes.Chapters(chapters):
                for chapter in chapters:
                    yield from self.of([nodes.Title(chapter.title), *chapter.nodes])

    def _table(self, table: nodes.GameTable) -> Iterator[str | Said]:
        """The camera chooses how much is said of the scores."""
        turn, seats = table.turn_number, [seat for seat in table.seats if seat.name]
        news = [node for node in table.inside if isinstance(node, nodes.Happenings)]
        yield from self.of(news)
        if not turn:
            taken = map(_seat_taken, seats)
            yield f"Seats taken: {', '.join(taken)}" if seats else ""
        elif table.camera == nodes.SCORE_SHEET:
            for at, seat in enumerate(seats):
                yield Said(f"  {_score(seat)}, best turn {seat.best_turn}", (turn, at))
        elif table.camera != nodes.CLOSE_UP:
            yield Said(f"Scores: {'; '.join(map(_score, seats))}", turn)
        yield Said(" ".join(f"{one}." for one in (table.turn, table.goal) if one), turn)
        told_already = (nodes.Happenings, nodes.Title)
        yield from self.of([node for node in table.inside if not isinstance(node, told_already)])
        if table.is_status_own:
            yield Said(words(table.status), turn)
        if table.is_urgent:
            yield Said("Your time to decide is nearly up.", turn)


def _seat_taken(seat: nodes.Seat) -> str:
    return f"[{seat.key}] {seat.name}" + (f" ({seat.status})" if seat.status else "")


def _score(seat: nodes.Seat) -> str:
    score = "" if seat.score is None else f" {seat.score}"
    return f"{seat.name}{score}" + (f" ({seat.notes})" if seat.notes else "")


def _dice(dice: nodes.Dice) -> str:
    rolled = [
        f"[{die.key}] {die.face}{' selected' if die.is_selected else ''}"
        for die in dice.dice
        if die.key
    ]
    kept = " ".join(die.face for die in dice.dice if die.is_kept)
    return f"Dice: {', '.join(rolled)}" + (f"; kept {kept}" if kept else "")
