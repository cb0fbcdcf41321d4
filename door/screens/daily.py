"""A day of the Daily: how the caller did against the coach, and then the day's table."""

import time
from collections.abc import Iterable, Sequence
from functools import partial

from door.call.call import Call
from door.errors import Refusal
from door.matches import entering, notices
from door.scores import contests, standings
from door.scores.standings import OWN_LADDER, ScoreTable
from door.screens import margins, match_words, score_sheets, talking, times
from door.screens.screen import Screen
from door.term.keys import Key
from door.text import counted
from door.view.frame import Binding, Listed
from door.view.nodes import Node, Nodes, Paragraph, Shareable, Sheet
from door.view.text import plain, say, value

LEADERS = 5


class Daily(Screen):
    """Roll and Save do nothing here, so a key still held down cannot dismiss the result."""

    title = "The Daily"

    def __init__(self, call: Call, contest_id: int) -> None:
        super().__init__(call)
        self._contest_id = contest_id

    async def load(self) -> None:
        self._day = await self.store.read(entering.view_of_day, self._contest_id, self.me)
        self.address = f"/daily/{self._contest_id}"

    async def on_open(self) -> None:
        if (game := self._day.own_game) and match_words.ran_out_of_time(game, 0):
            self.store.post(notices.note_ending_seen, self.me, game.id)

    def topics(self) -> Iterable[str]:
        return [standings.table_topic(ScoreTable(OWN_LADDER.name, self._contest_id))]

    def next_change(self) -> float | None:
        opens_at = self._day.next_opens_at
        return None if opens_at is None else (opens_at - time.time()) % 60 + 0.01

    @property
    def is_result(self) -> bool:
        return self._day.own_game is not None

    def bindings(self) -> Sequence[Binding]:
        day, found = self._day, []
        if game_id := day.own_game.id if day.own_game else day.leaders_game_id:
            why = "Beside the coach's game. There, W turns to a rival's"
            found.append(self.link("W", "Turn by turn", f"/games/{game_id}/turns", why))
        if day.own_game:
            why = "Was it luck, or was it you?"
            found.append(self.link("V", "Review", f"/games/{day.own_game.id}/review", why))
        # On today's Daily, Earlier is listed only in the help, and Later is not listed.
        earlier = Listed.IN_HELP if day.next_opens_at and self.call.terminal else Listed.ALWAYS
        later = Listed.NEVER if day.next_opens_at else Listed.ALWAYS
        season = "/high-scores/daily/current"
        return [
            *found,
            self.link("T", "Table", f"/contests/{day.day.id}", "The day's whole table"),
            *talking.for_the_wall(self),
            Binding("E", "Earlier", partial(self._step, -1), "The day before", listed=earlier),
            Binding("L", "Later", partial(self._step, 1), "The day after", listed=later),
            self.link("H", "Season", season, "The season's table", listed=Listed.IN_HELP),
            self.back(also=(Key.ENTER, "M")),
        ]

    async def _step(self, direction: int) -> None:
        day = await self.store.read(contests.neighbouring_day, self._day.day.name, direction)
        if day is None:
            raise Refusal(f"No {'earlier' if direction < 0 else 'later'} day has been played.")
        self._contest_id = day.id
        await self.load()

    def view(self) -> Nodes:
        day = self._day
        heading = "[accent]The Daily, {day}"
        if day.next_opens_at:
            heading = "[accent]The Daily: today, {day}"
        told: list[Node] = [Paragraph(say(heading, day=day.day.name))]
        if day.own_game:
            told += match_words.against_the_coach(day.own_game, self.me)
        elif day.next_opens_at:
            told.append(Paragraph("You have not finished it."))
        else:
            told.append(Paragraph("You did not play."))
        return [*told, self._table(), *self._what_next(), *filter(None, [self._to_share()])]

    def _table(self) -> Sheet:
        day, rows = self._day, self._day.leaders[:LEADERS]
        if day.own and day.own not in rows:
            rows[-1] = day.own
        own_row = rows.index(day.own) if day.own else None
        return score_sheets.day_sheet(day.day.name, rows)._replace(subtitle="", marked_row=own_row)

    def _what_next(self) -> Nodes:
        day = self._day
        if not day.own:
            return []
        sentence, opens = "Streak {days}.", ""
        if day.next_opens_at is not None:
            sentence = "Streak {days}. The next opens in {opens}."
            opens = times.span(max(60, day.next_opens_at - time.time()))
        elif day.is_today_unplayed:
            sentence = "Streak {days}. Today's Daily is open."
        days = value(counted(day.streak, "day"))
        return [Paragraph(say(sentence, days=days, opens=plain(opens)))]

    def _to_share(self) -> Shareable | None:
        day = self._day
        if not (day.own and day.own_game):
            return None
        return Shareable(
            f"{day.own_game.game.title} Daily {day.day.name}:"
            f" {margins.in_full(day.own.margin)}, #{day.own.rank} of {day.players}",
            f"/games/{day.own_game.id}",
        )
