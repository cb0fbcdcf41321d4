"""What a review shows, on a caller's screen and in the sysop's report."""

from collections.abc import Iterable
from math import ceil

from door.core.review import Measure, Mistake, Review, Split
from door.matches.match import Match
from door.term.cells import words
from door.text import pad, shorten
from door.ui.kit.chart import LineChart
from door.ui.kit.layout import BLANK_ROW, NOTHING, WIDE, Beside, Box, Part, Stack
from door.ui.kit.parts import Figures, Spoken, Words, ruled
from door.ui.kit.sheet import ROW_KEY, Column, Rows, Sheet
from door.ui.kit.theme import amber, label, loss, marked, strong, value

NO_ODDS = "No odds for these rules"
FIGURE_COLUMNS = 28
POINTS_SPOKEN = 12
PLAYERS_A_PAGE = 6
_BETTER_COLUMN = 37
_WIDEST = 75
_CHARTED = {
    Measure.SCORE: "Score to expect",
    Measure.CHANCE: "Chance to win",
    Measure.ESTIMATE: "Chance, an estimate",
}
_PLAYERS = (
    Column("Player", 20, strong, is_pinned=True, least=8),
    Column("Luck", 7, value, is_number=True, is_pinned=True),
    Column("Mistakes", 8, value, is_number=True, is_pinned=True),
)


def costliest(review: Review) -> list[Mistake]:
    return sorted(review.mistakes, key=lambda mistake: -mistake.cost)


def sections(
    match: Match, review: Review, columns: int, lit: int | None = None
) -> list[list[Part]]:
    """`lit` counts among the `costliest`. With None, it is not the player who is reading."""
    figures, accuracy = _figures(match, review, is_own=lit is not None), _accuracy(review)
    if columns >= WIDE:
        chart = _chart(review, (_WIDEST - FIGURE_COLUMNS - 3, 7), lit)
        above = Beside(chart, Stack(figures, BLANK_ROW, accuracy), gap=3, is_flush=True)
        found = [[above, BLANK_ROW, *_mistakes(review, _WIDEST, lit)]]
    else:
        width = min(columns - 2, 50)
        found = [[_chart(review, (width, 3), lit), figures]]
        if mistakes := _mistakes(review, width, lit):
            found.append([accuracy, BLANK_ROW, *mistakes])
    if len(review.splits) > 2:
        rows = [
            (match.seats[at].name, f"{100 * luck:+z.1f}", f"{-100 * cost:+z.1f}")
            for at, (luck, cost) in review.splits.items()
        ]
        caption = Words(label("What each player did to the chance"))
        found += [
            [caption, BLANK_ROW, Rows(Sheet("", "", _PLAYERS, rows[top : top + PLAYERS_A_PAGE]))]
            for top in range(0, len(rows), PLAYERS_A_PAGE)
        ]
    return found


class MistakeRow(Part):
    def __init__(
        self, measure: Measure, mistake: Mistake, number: int, width: int, *, is_lit: bool
    ) -> None:
        self._mistake, self._cost = mistake, measure.show(mistake.cost)
        self._number, self._width, self._is_lit = number, width, is_lit

    def fit(self, columns: int, rows: int) -> Box:
        mistake, room = self._mistake, self._width - len(self._cost) - 2
        did, better, cost = (marked,) * 3 if self._is_lit else (label, strong, loss)
        pointer = did("> " if self._is_lit else "  ")
        if self._width == _WIDEST:
            first = pointer + did(_fitted(mistake.situation, _BETTER_COLUMN - 2))
            room -= _BETTER_COLUMN - 2
            lines = [first + better(_fitted(mistake.better, room)) + cost(self._cost)]
        else:
            named = did("Better: " * (len(mistake.better) + 8 < room))
            lines = [
                pointer + did(_fitted(mistake.situation, self._width - 2)),
                did("  ")
                + named
                + better(_fitted(mistake.better, room - len(words(named))))
                + cost(self._cost),
            ]
        return Box.of_lines(self._width, lines).touching(f"{ROW_KEY}{self._number}")

    def lines(self, columns: int) -> Iterable[str]:
        said = f"{self._mistake.situation}. Better: {self._mistake.better}. Cost: {self._cost}."
        return ["> " * self._is_lit + said]


def _mistakes(review: Review, width: int, lit: int | None) -> list[Part]:
    rows = [
        MistakeRow(review.measure, mistake, number, width, is_lit=number == lit)
        for number, mistake in enumerate(costliest(review))
    ]
    if not rows:
        return [Words(strong("No mistakes: every choice was the best."))] * bool(review.choices)
    title = f"Costliest choices: {len(rows)}"
    heading = ruled(title, width)
    if width == _WIDEST:
        heading = ruled(title, _BETTER_COLUMN - 1) + ruled(" Better", width - _BETTER_COLUMN - 4)
        heading += amber(" Cost")
    return [Spoken(Words(heading), title), *rows]


def _fitted(text: str, width: int) -> str:
    return pad(shorten(text, width), width)


def _chart(review: Review, size: tuple[int, int], lit: int | None) -> Part:
    prospects, is_chance = review.prospects, review.measure is not Measure.SCORE
    low, high = (0, 1) if is_chance else (0.8 * min(prospects), max(2, *prospects))
    form = ".0%" if is_chance else ".0f"
    marks = {mistake.frame: loss("x") for mistake in review.mistakes}
    if marks and lit is not None:
        frame = costliest(review)[lit].frame
        del marks[frame]  # So that it goes in last, and is drawn on top.
        marks[frame] = strong("^")
    scale = [format(one, form) for one in (high, (low + high) / 2, low)]
    chart = LineChart([(one - low) / (high - low) for one in prospects], scale, marks, size)
    name = _CHARTED[review.measure] if review.splits else "Points"
    peak = f"Points: peak {review.peak}"
    spoken = (*prospects[: -1 : ceil(len(prospects) / POINTS_SPOKEN)], prospects[-1])
    return Spoken(
        Stack(chart, Words(value(name) + label(f"  {peak}"))),
        f"{name}, as it went: {' '.join(format(one, form) for one in spoken)}",
        peak,
    )


def _figures(match: Match, review: Review, *, is_own: bool) -> Part:
    if not review.splits:
        return Words(label(NO_ODDS))
    is_score = review.measure is Measure.SCORE
    scale, unit = (1, "") if is_score else (100, "%")
    others = {at: split for at, split in review.splits.items() if at != review.place}
    theirs = Split(*map(sum, zip(*others.values(), strict=True)))
    exact = (review.prospects[0], review.splits[review.place].cost, *theirs, review.prospects[-1])
    start, cost, their_luck, their_cost, result = (round(scale * one, 1) for one in exact)
    luck = result - start + cost - their_luck + their_cost  # So that the rounded sum shows true.
    if is_score:
        changes = [("Good luck" if luck >= 0 else "Bad luck", luck), ("Mistakes", -cost)]
    else:
        own = "Your" if is_own else "Own"
        rival = f"{shorten(match.seats[min(others)].name, 10)}'s" if len(others) == 1 else "Others'"
        changes = [(f"{own} luck", luck), (f"{own} mistakes", -cost)]
        changes += [(f"{rival} luck", their_luck), (f"{rival} mistakes", -their_cost)]
    figures = [
        ("Expected score" if is_score else "Chance at the start", f"{start:.1f}{unit}"),
        *((name, f"{change:+z.1f}{unit}") for name, change in changes),
        ("Final score" if is_score else "Result", f"{result:.1f}{unit}"),
    ]
    return Figures(figures, FIGURE_COLUMNS)


def _accuracy(review: Review) -> Part:
    if not (choices := review.choices):
        return NOTHING
    shown = f"{sum(choices) / len(choices):.0%}, {sum(choices)} of {len(choices)}"
    return Figures([("Accuracy", shown)], FIGURE_COLUMNS)
