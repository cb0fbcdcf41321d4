"""The review of a finished game: a chart, luck and skill, and a way to each mistake."""

from door.aside import aside
from door.call.call import Call
from door.core.review import Review
from door.errors import Refusal
from door.matches import judging
from door.matches.match import Match
from door.term.keys import Key
from door.ui import review_parts
from door.ui.kit.hints import MOVE, PLAIN_MOVES, STEPS, Hint, Hints
from door.ui.kit.layout import WIDE
from door.ui.kit.sheet import ROW_KEY
from door.ui.paged import Chapter, Document
from door.ui.replay import ReplayScreen, may_see_odds
from door.ui.review_parts import MistakeRow

_OPEN = Hint(Key.ENTER, "Open", "See this mistake in the replay")


class ReviewScreen(Document):
    def __init__(self, call: Call, match: Match, review: Review) -> None:
        super().__init__(call)
        self._match, self._review = match, review
        self._mistakes = review_parts.costliest(review)
        self._lit = 0

    def chapters(self) -> list[Chapter]:
        # Plain mode scrolls, so it need not keep the mistakes for another page.
        columns = WIDE if self.call.terminal.display.is_plain else self.columns
        sections = review_parts.sections(self._match, self._review, columns, self._lit)
        return [Chapter("Review", parts) for parts in sections]

    def own_hints(self) -> Hints:
        if not self._mistakes:
            return ()
        moves = PLAIN_MOVES if self.call.terminal.display.is_plain else (MOVE,)
        return (*moves, _OPEN) if len(self._mistakes) > 1 else (_OPEN,)

    async def press(self, key: str) -> None:
        if key.startswith(ROW_KEY):
            self._lit, key = int(key.removeprefix(ROW_KEY)), Key.ENTER
        pages = self._page_of_each()
        if pages and key == Key.ENTER:
            at = self._mistakes[self._lit].frame
            await ReplayScreen(self.call, self._match, self._review, at).run()
        elif pages and key in STEPS:
            if pages[self._lit] == self.page:
                self._lit = (self._lit + STEPS[key]) % len(pages)
            self.page = pages[self._lit]
        else:
            await super().press(key)
            if self.page in pages and pages[self._lit] != self.page:
                self._lit = pages.index(self.page)

    def _page_of_each(self) -> list[int]:
        return [
            page
            for page, leaf in enumerate(self._leaves())
            for part in leaf.parts
            if isinstance(part, MistakeRow)
        ]


async def show_review(call: Call, match: Match) -> None:
    """Of the caller's own play."""
    if not may_see_odds(call, match):
        raise Refusal("The review comes when the game is over.")
    place = match.place_of(call.player.id) or 0
    review = await aside(judging.review, match, place)
    if review is None:
        raise Refusal("This game has no review.")
    await ReviewScreen(call, match, review).run()
