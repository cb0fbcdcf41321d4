"""A screen that is one long table. A taller terminal gets more of it at a time."""

from collections.abc import Hashable, Sequence
from math import ceil

from door.term.display import LARGEST_SIZE
from door.term.keys import Key
from door.ui.card import PlayerCard
from door.ui.kit.hints import BACK, MOVE, PLAIN_MOVES, STEPS, Hint, Hints
from door.ui.kit.layout import GAP, MARGIN, NARROW, Part, Stack
from door.ui.kit.parts import Heading, Words
from door.ui.kit.sheet import ROW_KEY, Rows, Sheet
from door.ui.kit.theme import label
from door.ui.paged import TURNING, Paged

MOST_ROWS = LARGEST_SIZE[1]  # So many are fetched, so that a resize needs no fetching.
_MORE = Hint("X", "More", "The columns that there is no room for")
_CARD = Hint("V", "Card", "Pick a player, to see their card")


class Listing(Paged):
    """`enter` fetches `sheet`, with `MOST_ROWS` rows from `start` on, and `total`."""

    sheet: Sheet
    total = 0
    start = 0
    lit: int | None = None  # The row that Enter opens, while one is being picked.
    opens_rows = False
    _view = 0  # Which of the sheet's sets of columns, where they do not all fit.
    view_attributes: tuple[str, ...] = ("page", "start", "lit", "_view")

    async def open_row(self, index: int) -> None:
        raise NotImplementedError

    @property
    def rows_a_page(self) -> int:
        _, is_plain, columns, rows = self.call.terminal.display
        if is_plain:
            return 12
        return rows - (14 if columns < NARROW else 12)

    @property
    def pages(self) -> int:
        return max(1, ceil(self.total / self.rows_a_page))

    async def turn_to(self, page: int) -> None:
        self.page = page % self.pages
        self.start = self.page * self.rows_a_page
        self.lit = None if self.lit is None else 0
        await self.enter()

    def hints(self) -> Hints:
        more = [_MORE] * (len(self._shown().views(self.columns)) > 1)
        picking: Hints = ()
        if self.lit is not None and self.sheet.rows:
            moves = PLAIN_MOVES if self.call.terminal.display.is_plain else (MOVE,)
            picking = (*moves, Hint(Key.ENTER, "Open"))
        return (*(TURNING if self.pages > 1 else ()), *picking, *self.own_hints(), *more, BACK)

    async def press(self, key: str) -> None:
        count = len(self._shown().rows)
        self.page = ceil(self.start / self.rows_a_page)  # The terminal may have been resized.
        if key == _MORE.key:
            self._view += 1
        elif key.startswith(ROW_KEY):
            await self.open_row(int(key.removeprefix(ROW_KEY)))
        elif self.lit is None or not count or key not in (*STEPS, Key.ENTER):
            await super().press(key)
        elif key == Key.ENTER:
            await self.open_row(min(self.lit, count - 1))
        elif 0 <= self.lit + STEPS[key] < count:
            self.lit += STEPS[key]
        else:
            await self.turn_to(self.page + STEPS[key])
            self.lit = 0 if STEPS[key] > 0 else max(0, len(self._shown().rows) - 1)

    def occasion(self) -> Hashable:
        return self.start, self._view, self.sheet.subtitle

    def content(self) -> Part:
        return Stack(
            MARGIN,
            Heading(self.gallery, self.sheet.title),
            Words(label(self.sheet.subtitle)),
            GAP,
            Rows(self._shown(), self._view, self.rows_a_page, opens=self.opens_rows),
            self.folio(),
        )

    def _shown(self) -> Sheet:
        sheet = self.sheet._replace(rows=self.sheet.rows[: self.rows_a_page])
        return sheet if self.lit is None else sheet._replace(marked_row=self.lit)


class PlayerListing(Listing):
    """Each row is somebody, whose card a click opens; or V, and then the arrows and Enter."""

    opens_rows = True
    player_ids: Sequence[int | None] = ()

    def own_hints(self) -> Hints:
        return (_CARD,) if self.lit is None and any(self.player_ids) else ()

    async def press(self, key: str) -> None:
        if key == _CARD.key and any(self.player_ids):
            self.lit = 0 if self.lit is None else None
        else:
            await super().press(key)

    async def open_row(self, index: int) -> None:
        if index < len(self.player_ids) and (player_id := self.player_ids[index]):
            await PlayerCard(self.call, player_id).run()
