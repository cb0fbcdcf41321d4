"""The review of a finished game, on one screen."""

import asyncio

from door.call.call import Call
from door.core.review import Review
from door.errors import Refusal
from door.matches.match import Match
from door.term.canvas import Canvas
from door.term.cells import Text, words
from door.term.transcript import Page
from door.text import pad
from door.ui.kit import chrome
from door.ui.kit.chart import area_chart
from door.ui.kit.theme import amber, faint, label, loss, strong, value
from door.ui.screen import Screen

CHART_COLUMNS, CHART_ROWS = 44, 8
NO_ODDS = "No odds for these rules"


class ReviewScreen(Screen):
    def __init__(self, call: Call, review: Review) -> None:
        super().__init__(call)
        self._review = review
        self._chart = area_chart(review.progress, CHART_COLUMNS, CHART_ROWS)

    def draw(self, canvas: Canvas) -> None:
        review = self._review
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading("Review"))
        canvas.put(3, 6, self._chart)
        peak = max(map(sum, review.progress), default=0)
        legend = value("■") + label(" safe  ") + amber("■") + label(" at risk  ")
        canvas.write(3, 14, legend + faint(f"peak {peak}"))
        for y, line in enumerate(_figures(review), 7):
            canvas.write(51, y, line)
        canvas.write(3, 16, amber(f"{'Costliest choices':<35}{'Better':<26}{'Cost':>12}"))
        canvas.write(3, 17, faint("─" * 73))
        for y, (situation, better, cost) in enumerate(review.mistakes, 18):
            canvas.write(
                3, y, label(pad(situation, 35)) + strong(pad(better, 26)) + loss(f"{cost:>12}")
            )
        if review.choices and not review.mistakes:
            canvas.write(3, 18, strong("None. Every choice was the best."))

    def tell(self, page: Page) -> None:
        page.say("REVIEW")
        for line in in_words(self._review):
            page.say(line)


async def show_review(call: Call, match: Match) -> None:
    """Of the caller's own play. It is worked out on a thread, as a long game takes a moment."""
    place = match.place_of(call.player.id) or 0
    review = await asyncio.to_thread(match.game.screens.review, match, place)
    if review is None:
        raise Refusal(f"{match.game.title} has no review.")
    await ReviewScreen(call, review).run()


def in_words(review: Review, whose: str = "Your") -> list[str]:
    scores = [safe for safe, _ in review.progress]
    changes = [now for was, now in zip([0, *scores], scores, strict=False) if now != was]
    return [
        f"{whose} score went: {' '.join(map(str, [0, *changes]))}",
        *map(words, filter(None, _figures(review))),
        *(f"{what}. Better: {better}. Cost: {cost}." for what, better, cost in review.mistakes),
    ]


def _figures(review: Review) -> list[Text]:
    lines = [faint(NO_ODDS)]
    if split := review.split:
        in_points = split.unit == "points"
        expected, result = round(split.expected, 1), round(split.result, 1)
        cost = round(-split.cost if in_points else split.cost, 1)
        luck = result - expected - cost  # From the rounded figures, so that the sum shows true.
        lines = [
            _figure("Expected score" if in_points else "Expected turns", f"{expected:.1f}"),
            _figure("Good luck" if split.luck >= 0 else "Bad luck", f"{luck:+z.1f}"),
            _figure("Mistakes", f"{cost:+z.1f}"),
            _figure("Final score" if in_points else "Turns you needed", f"{result:.1f}"),
        ]
    if review.choices:
        lines += [(), _figure("Accuracy", f"{review.good_choices / review.choices:.0%}")]
        lines.append(faint(f"{review.good_choices} of {review.choices} choices best"))
    return lines


def _figure(name: str, shown: str) -> Text:
    return label(f"{name:<17}") + value(f"{shown:>8}")
