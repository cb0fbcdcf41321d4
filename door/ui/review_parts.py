"""What a review shows, on a caller's screen and in the sysop's report."""

from collections.abc import Iterable

from door.core.review import Measure, Mistake, Review, Split
from door.matches.match import Match
from door.term.cells import lettering
from door.text import pad, shorten
from door.ui.kit.chart import LineChart
from door.ui.kit.layout import BLANK_ROW, WIDE, Beside, Box, Part, Stack
from door.ui.kit.parts import Figures, Spoken, Words, ruled
from door.ui.kit.sheet import ROW_KEY, Column, Rows, Sheet
from door.ui.kit.theme import label, loss, marked, strong, value

NO_ODDS = "No odds for these rules"
FIGURE_COLUMNS = 28
POINTS_SPOKEN = 12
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


def of(match: Match, review: Review, columns: int, lit: int | None = None) -> list[Part]:
    """`lit` counts among the `costliest`. With None, it is not the player who is reading."""
    is_wide, mistakes = columns >= WIDE, costliest(review)
    width = _WIDEST if is_wide else min(columns - 2, 50)
    chart = _chart(review, (width - FIGURE_COLUMNS - 3, 7) if is_wide else (width, 5), lit)
    figures = _figures(match, review, is_own=lit is not None)
    parts = [chart, figures]
    if is_wide:
        parts = [Beside(*parts, gap=3, is_flush=True)]
    if review.choices or mistakes:
        title = f"Costliest choices: {len(mistakes) or 'none. Every one was the best'}"
        parts += [BLANK_ROW, Spoken(Words(ruled(title, width)), title)]
        parts += [
            MistakeRow(review.measure, mistake, number, width, is_lit=number == lit)
            for number, mistake in enumerate(mistakes)
        ]
    if len(review.splits) > 2:
        rows = [
            (match.seats[at].name, f"{100 * luck:+z.1f}", f"{-100 * cost:+z.1f}")
            for at, (luck, cost) in review.splits.items()
        ]
        caption = Words(label("What each player did to that chance"))
        for top in range(0, len(rows), 6):  # So many fit on any page.
            parts += [BLANK_ROW, Stack(caption, Rows(Sheet("", "", _PLAYERS, rows[top : top + 6])))]
    return parts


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
            first = pointer + did(pad(mistake.situation, 35))
            lines = [first + better(_fitted(mistake.better, room - 35)) + cost(self._cost)]
        else:
            lines = [
                pointer + did(_fitted(mistake.situation, self._width - 2)),
                better("  " + _fitted(f" {mistake.better}", room)) + cost(self._cost),
            ]
        layers = [(0, y, lettering(line)) for y, line in enumerate(lines)]
        return Box(self._width, len(lines), layers).touching(f"{ROW_KEY}{self._number}")

    def lines(self, columns: int) -> Iterable[str]:
        said = f"{self._mistake.situation}. Better: {self._mistake.better}. Cost: {self._cost}."
        return ["> " * self._is_lit + said]


def _fitted(text: str, width: int) -> str:
    return pad(shorten(text, width), width)


def _chart(review: Review, size: tuple[int, int], lit: int | None) -> Part:
    prospects, is_chance = review.prospects, review.measure is not Measure.SCORE
    top, form = (1, ".0%") if is_chance else (max(2, *prospects), ".0f")
    marks = {mistake.frame: loss("x") for mistake in review.mistakes}
    if marks and lit is not None:
        del marks[frame := costliest(review)[lit].frame]
        marks[frame] = marked("^")
    scale = [format(top * share, form) for share in (1, 0.5, 0)]
    chart = LineChart([one / top for one in prospects], scale, marks, size)
    name = _CHARTED[review.measure] if review.splits else "Points"
    peak = f"Points: peak {review.peak}"
    spoken = (*prospects[: -1 : -(-len(prospects) // POINTS_SPOKEN)], prospects[-1])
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
    start, cost, their_luck, their_cost, result = (
        round(scale * one, 1)
        for one in (
            review.prospects[0],
            review.splits[review.place].cost,
            *theirs,
            review.prospects[-1],
        )
    )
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
    parts: list[Part] = [Figures(figures, FIGURE_COLUMNS)]
    if choices := review.choices:
        accuracy = f"{sum(choices) / len(choices):.0%}, {sum(choices)} of {len(choices)}"
        parts += [BLANK_ROW, Figures([("Accuracy", accuracy)], FIGURE_COLUMNS)]
    return Stack(*parts)
