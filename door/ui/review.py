"""The review of a finished game."""

import asyncio

from door.call.call import Call
from door.core.review import Mistake, Review
from door.errors import Refusal
from door.matches.match import Match
from door.text import pad
from door.ui.kit.chart import AreaChart
from door.ui.kit.layout import BLANK_ROW, GAP, NOTHING, WIDE, Beside, Limited, Part, Stack
from door.ui.kit.parts import Figures, Spoken, Words, ruled
from door.ui.kit.theme import amber, label, loss, strong, value
from door.ui.paged import Chapter, Document

NO_ODDS = "No odds for these rules"
FIGURE_COLUMNS = 26
_WIDEST = 73


class ReviewScreen(Document):
    def __init__(self, call: Call, review: Review) -> None:
        super().__init__(call)
        self._review = review

    def chapters(self) -> list[Chapter]:
        return [Chapter("Review", parts_of(self._review, self.columns))]


async def show_review(call: Call, match: Match) -> None:
    """Of the caller's own play. It is worked out on a thread, as a long game takes a moment."""
    place = match.place_of(call.player.id) or 0
    review = await asyncio.to_thread(match.game.screens.review, match, place)
    if review is None:
        raise Refusal(f"{match.game.title} has no review.")
    await ReviewScreen(call, review).run()


def parts_of(review: Review, columns: int, whose: str = "Your") -> list[Part]:
    is_wide = columns >= WIDE
    width = _WIDEST if is_wide else min(columns - 2, 50)
    chart, figures = _chart(review, 43 if is_wide else width, whose), _figures(review)
    above = [Beside(chart, figures)] if is_wide else [chart, BLANK_ROW, figures]
    mistakes = [_mistake(mistake, is_wide) for mistake in review.mistakes]
    if review.choices and not mistakes:
        mistakes = [Words(strong("None. Every choice was the best."))]
    heading = Spoken(Words(ruled("Costliest choices", width)), "Costliest choices:")
    below = Limited(width, Stack(heading, *mistakes, is_flush=True)) if mistakes else NOTHING
    return [*above, BLANK_ROW, below]


def _chart(review: Review, width: int, whose: str) -> Part:
    peak = max(map(sum, review.progress), default=0)
    legend = value("■") + label(" safe  ") + amber("■") + label(f" at risk  peak {peak}")
    scores = [safe for safe, _ in review.progress]
    changes = [now for was, now in zip([0, *scores], scores, strict=False) if now != was]
    return Spoken(
        Stack(AreaChart(review.progress, width, 12), Words(legend), is_flush=True),
        f"{whose} score went: {' '.join(map(str, [0, *changes]))}",
    )


def _figures(review: Review) -> Part:
    parts: list[Part] = [Words(label(NO_ODDS))]
    if split := review.split:
        in_points = split.unit == "points"
        expected, result = round(split.expected, 1), round(split.result, 1)
        cost = round(-split.cost if in_points else split.cost, 1)
        luck = result - expected - cost  # From the rounded figures, so that the sum shows true.
        figures = [
            ("Expected score" if in_points else "Expected turns", f"{expected:.1f}"),
            ("Good luck" if split.luck >= 0 else "Bad luck", f"{luck:+z.1f}"),
            ("Mistakes", f"{cost:+z.1f}"),
            ("Final score" if in_points else "Turns you needed", f"{result:.1f}"),
        ]
        parts = [Figures(figures, FIGURE_COLUMNS)]
    if review.choices:
        accuracy = Figures(
            [("Accuracy", f"{review.good_choices / review.choices:.0%}")], FIGURE_COLUMNS
        )
        parts += [
            GAP,
            accuracy,
            Words(label(f"{review.good_choices} of {review.choices} choices best")),
        ]
    return Stack(*parts, is_flush=True)


def _mistake(mistake: Mistake, is_wide: bool) -> Part:
    situation, better, cost = mistake
    text = label(f"{situation}. Better: ") + strong(better) + label(", by ") + loss(cost)
    if is_wide and len(situation) < 35 and len(better) < 26 and len(cost) < 13:
        text = label(pad(situation, 35)) + strong(pad(better, 26)) + loss(f"{cost:>12}")
    return Spoken(Words(text, is_flush=True), f"{situation}. Better: {better}. Cost: {cost}.")
