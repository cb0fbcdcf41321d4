"""A day of the Daily, once it may be seen: the table, par, and a game beside a rival's."""

from collections.abc import Hashable, Iterable

from door.call.call import Call
from door.errors import Refusal
from door.matches import entering
from door.matches.match import Match
from door.scores import contests, standings
from door.term.cells import Text
from door.term.keys import Key
from door.text import counted
from door.ui import match_words, side_by_side
from door.ui.contest_table import ContestTable
from door.ui.high_scores import HighScores
from door.ui.kit.hints import REVIEW, Hint, Hints
from door.ui.kit.layout import BLANK_ROW, GAP, WIDE, Art, Beside, Limited, Part, Stack
from door.ui.kit.parts import Spoken, Words
from door.ui.kit.sheet import Column, Rows, Sheet
from door.ui.kit.theme import amber, label, loss, selected, strong, value
from door.ui.paged import Chapter, Document
from door.ui.review import show_review
from door.ui.side_by_side import SideBySide, Story

TABLE_COLUMNS = 37
_COLUMNS = (
    Column("Rank", 4, is_number=True, is_pinned=True),
    Column("Player", 20, strong, is_pinned=True, least=12),
    Column("Score", 5, value, is_number=True, is_pinned=True),
)


class DailyScreen(Document):
    """Roll and Save do nothing here, so a key still held down cannot dismiss it."""

    def __init__(self, call: Call, contest_id: int) -> None:
        super().__init__(call)
        self._contest_id = contest_id
        self._rival = 0

    async def enter(self) -> None:
        self._view = await self.store.read(
            entering.view_of_day, self._contest_id, self.call.player.id
        )

    def match_shown(self) -> Match | None:
        return self._view.own_game

    def topics(self) -> Iterable[str]:
        return [standings.table_topic(self._view.day.table)]

    def own_hints(self) -> Hints:
        return (
            Hint("W", "Rival", "Set the game beside somebody else's"),
            Hint("T", "Table", "The day's whole table"),
            Hint("E", "Earlier", "The day before"),
            Hint("L", "Later" * self._view.is_over, "The day after"),
            Hint("H", "Season", "The season's table"),
            *[REVIEW] * bool(self._view.own_game),
        )

    async def press(self, key: str) -> None:
        if key == "W" and len(self._view.games) < 2:
            self.notice = "There is no other game to set beside it yet."
        elif key == "W":
            self._rival += 1
            self.page = self.pages - 1
        elif key in ("E", "L"):
            await self._step(-1 if key == "E" else 1)
        elif key == "T":
            await ContestTable(self.call, self._view.day).run()
        elif key == "H":
            await HighScores(self.call, standings.DAILY_LADDER.key).run()
        elif key == "V" and self._view.own_game:
            await show_review(self.call, self._view.own_game)
        elif key != " ":
            await super().press(Key.ENTER if key == "M" else key)

    def occasion(self) -> Hashable:
        return self._contest_id

    def chapters(self) -> list[Chapter]:
        result, table = self._result(), Limited(TABLE_COLUMNS, self._table())
        top: list[Part] = [Beside(Limited(34, result, is_exact=True), table, gap=2)]
        if self.columns < WIDE:
            top = [result, GAP, table]
        one, other = self._stories()
        legend = Spoken(Words(self.store.games[self._view.day.game].screens.turn_legend))
        parting = Words(side_by_side.first_parting(one, other))
        turns = Stack(SideBySide(one, other), legend, parting)
        parts = [*top, GAP, turns, GAP, Words(self._line_to_paste())]
        return [Chapter("The Daily", parts)]

    async def _step(self, direction: int) -> None:
        day = await self.store.read(contests.neighbouring_day, self._view.day.name, direction)
        if day is None:
            raise Refusal(f"No {'earlier' if direction < 0 else 'later'} day has been played.")
        self._view = await self.store.read(entering.view_of_day, day.id, self.call.player.id)
        self._contest_id, self._rival, self.page = day.id, 0, 0

    def _result(self) -> Part:
        view, par = self._view, self._view.day.par or 0
        date = Words(amber(view.day.name if view.is_over else f"Today, {view.day.name}"))
        if view.own is None:
            return Stack(date, BLANK_ROW, Words(label("You did not play. Par ") + value(par)))
        score, ahead = view.own.score, view.own.score - par
        verdict = selected(f"{ahead} over") if ahead > 0 else loss(f"{-ahead} under")
        verdict = verdict if ahead else strong("level")
        figure = Art(self.gallery.heading(str(score)))
        return Stack(
            date,
            Spoken(figure),
            Words(label("Final score ") + value(score)),
            Words(label("Par ") + value(par) + label(": you are ") + verdict),
            Words(label("Streak ") + value(counted(view.streak, "day"))),
        )

    def _table(self) -> Part:
        """The leaders; and last, if it is not among them, the caller's own row."""
        view, spare = self._view, max(0, self.call.terminal.display.rows - 24)
        most = (5 if self.columns >= WIDE else 3) + spare // 2
        rows = view.leaders[:most]
        if view.own and view.own not in rows:
            rows[-1] = view.own
        marked_row = rows.index(view.own) if view.own else None
        cells = [(row.rank, row.name, row.score) for row in rows]
        return Rows(Sheet("", "", _COLUMNS, cells, "Nobody finished.", marked_row))

    def _stories(self) -> tuple[Story, Story]:
        """One who did not play sees the winner's game in place of their own."""
        games, own = self._view.games, self._view.own_game
        first = own or games[min(1, len(games) - 1)]
        others = [game for game in games if game is not first] or games
        return self._story(first), self._story(others[self._rival % len(others)])

    def _story(self, match: Match) -> Story:
        seat = match.seats[0]
        name = "You" if seat.player_id == self.call.player.id else match_words.short(seat.name)
        return Story(name, match.game.screens.turn_by_turn(match), seat.score)

    def _line_to_paste(self) -> Text:
        """It gives away neither the dice nor par."""
        view = self._view
        if view.own is None:
            return ()
        title = f"{self.store.games[view.day.game].title} Daily {view.day.name}"
        result = f"{view.own.score}, #{view.own.rank} of {view.players}, streak {view.streak}"
        return label("To share: ") + strong(f"{title}: {result}")
