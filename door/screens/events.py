"""An event: entering it, playing it, and watching its table."""

import time
from collections.abc import Sequence
from functools import partial

from door.errors import Refusal
from door.matches import entering
from door.reasons import Reason
from door.scores import contests, repeats
from door.scores.contests import ContestKind
from door.screens import times
from door.screens.scores import ContestTable
from door.text import counted
from door.view.frame import Binding, Listed

PAST_EVENTS = 20


class EventScreen(ContestTable):
    async def load(self) -> None:
        await super().load()
        if self.contest.kind != ContestKind.EVENT:
            raise Refusal(Reason.NO_SUCH_CONTEST)
        self._entry = await self.store.read(contests.entry, self.contest_id, self.me)
        coming = await self.store.read(contests.events_to_come)
        past = await self.store.read(contests.past_events, PAST_EVENTS)
        self._listed = [event.id for event in (*coming, *past)]
        repeat = await self.store.read(repeats.of, self.contest)
        entrants = counted(await self.store.read(contests.entrants, self.contest_id), "entrant")
        advice = "You have entered. No scores yet." if self._entry else "No scores yet."
        again = f" It is held {repeat}." if repeat else ""
        subtitle = f"{self._terms()} {self._when_it_is_held()}{again} {entrants}."
        self.sheet = self.sheet._replace(subtitle=subtitle, if_empty=advice)

    def next_change(self) -> float | None:
        waits = (moment - time.time() for moment in (self.contest.begins_at, self.contest.ends_at))
        return next((seconds for seconds in waits if seconds > 0), None)

    def own_bindings(self) -> Sequence[Binding]:
        event, entry, now = self.contest, self._entry, time.time()
        may_enter = entry is None and not event.is_over(now)
        has_games_left, number = False, 1
        if entry:
            has_games_left = not event.games or entry.is_playing or entry.games_begun < event.games
            number = entry.games_begun if entry.is_playing else entry.games_begun + 1
        may_play = bool(has_games_left and event.begins_at <= now and not event.is_over(now))
        name = f"Game {number} of {event.games}" if event.games else "Play"
        shown = {True: Listed.ALWAYS, False: Listed.NEVER}
        found = [
            Binding(
                "E",
                "Enter",
                self._enter,
                "Enter this event",
                listed=shown[may_enter],
                is_main=may_enter,
            ),
            Binding("G", name, self._play, listed=shown[may_play], is_main=may_play),
        ]
        if others := [one for one in self._listed if one != event.id]:
            following = next((one for one in self._listed[self._index_in_list() + 1 :]), others[0])
            found.append(Binding("O", "Other event", partial(self.replace, f"/events/{following}")))
        return found

    def _index_in_list(self) -> int:
        return self._listed.index(self.contest_id) if self.contest_id in self._listed else -1

    async def _enter(self) -> None:
        await self.store.write(contests.enter_event, self.contest_id, self.me)
        await self.load()
        self.notice = "You have entered."

    async def _play(self) -> None:
        if self.contest.games:
            match = await self.store.write(entering.play_event, self.contest_id, self.me)
            await self.go(f"/play/{match.id}")
        else:
            await self.go(f"/lobby/{self.contest.game}")

    def _terms(self) -> str:
        event, game = self.contest, self.store.games[self.contest.game].title
        games = f"{counted(event.games, 'game')} of {game}"
        if event.has_par and event.games > 1:
            rule = "The total margin counts, and those who have played them all come first."
            return f"{games} against the coach. {rule}"
        if event.has_par:
            return f"{games} against the coach."
        if event.games:
            return f"{games}; the total score counts."
        return f"Rated {game}: a point for each entrant beaten."

    def _when_it_is_held(self) -> str:
        event, now, settings = self.contest, time.time(), self.call.settings
        if event.is_cancelled:
            return "It was cancelled."
        if event.is_over(now):
            return f"It ended {times.when(event.ends_at, now, settings)}."
        ends = times.when(event.ends_at, now, settings)
        if event.begins_at <= now:
            return f"On now, until {ends}."
        return f"{times.when(event.begins_at, now, settings)} to {ends}."
