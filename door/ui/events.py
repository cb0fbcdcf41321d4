"""The events that are coming or under way: entering one, playing it, and watching its table."""

import time
from collections.abc import Iterable

from door.call.call import Call
from door.matches import entering
from door.scores import contests, standings
from door.scores.contests import Contest, Entry
from door.text import counted
from door.ui import times
from door.ui.contest_table import ContestTable
from door.ui.kit.hints import Hint, Hints

_ENTERED = "You have entered. No scores yet."
_NOT_ENTERED = "No scores yet. Press E to enter."


class EventScreen(ContestTable):
    menu_key = "E"

    def __init__(self, call: Call, shown: list[Contest]) -> None:
        super().__init__(call, shown[0])
        self._events = shown

    async def enter(self) -> None:
        await super().enter()
        self._entry = await self.store.read(contests.entry, self.contest.id, self.call.player.id)
        entrants = await self.store.read(contests.entrants, self.contest.id)
        subtitle = f"{self._terms()}  {self._window()}  {counted(entrants, 'entrant')}."
        advice = _ENTERED if self._entry else _NOT_ENTERED
        self.sheet = self.sheet._replace(subtitle=subtitle, if_empty=advice)

    def topics(self) -> Iterable[str]:
        return [standings.table_topic(event.table) for event in self._events]

    def next_change(self) -> float | None:
        moments = (self.contest.begins_at, self.contest.ends_at)
        return next((moment for moment in moments if moment > time.time()), None)

    @property
    def rows_a_page(self) -> int:
        return super().rows_a_page - 2  # The subtitle is a long one.

    def own_hints(self) -> Hints:
        event, entry = self.contest, self._entry
        hints = [Hint("O", "Other event")] * (len(self._events) > 1)
        if entry is None and not event.is_over(time.time()):
            hints.insert(0, Hint("E", "Enter", "Enter this event"))
        elif entry and self._can_play(entry):
            number = entry.games_begun + (not entry.is_playing)
            hints.insert(0, Hint("G", f"Game {number} of {event.games}" if event.games else "Play"))
        return (*hints, *super().own_hints())

    async def press(self, key: str) -> None:
        if key == "E":
            await self.store.write(contests.enter_event, self.contest.id, self.call.player.id)
            self.notice = "You have entered."
        elif key == "G":
            await self._play()
        elif key == "O":
            self.contest = self._events[(self._events.index(self.contest) + 1) % len(self._events)]
            self.start = self.page = 0
        else:
            await super().press(key)
            return
        await self.enter()

    async def _play(self) -> None:
        screens = self.store.games[self.contest.game].screens
        if self.contest.games:
            match = await self.store.write(
                entering.play_event, self.contest.id, self.call.player.id
            )
            await screens.resume(self.call, match)
        else:
            await screens.open(self.call)

    def _can_play(self, entry: Entry) -> bool:
        event, now = self.contest, time.time()
        has_games = not event.games or entry.is_playing or entry.games_begun < event.games
        return event.begins_at <= now and not event.is_over(now) and bool(has_games)

    def _terms(self) -> str:
        event, game = self.contest, self.store.games[self.contest.game].title
        if event.games:
            return f"{counted(event.games, 'game')} of {game} on shared dice; the total counts."
        return f"Rated {game}: a point for each entrant beaten."

    def _window(self) -> str:
        event, now, settings = self.contest, time.time(), self.call.settings
        if event.is_over(now):
            return "It is over."
        ends = times.when(event.ends_at, now, settings)
        if event.begins_at <= now:
            return f"On now, until {ends}."
        return f"{times.when(event.begins_at, now, settings)} to {ends}."
