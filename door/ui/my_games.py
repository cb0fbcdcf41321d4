"""A player's games, the unfinished first."""

import time
from collections.abc import Iterable

from door.errors import Refusal
from door.matches import history
from door.matches.match import Match, Phase
from door.scores import calendar, news
from door.text import counted
from door.ui import destinations, match_words, times
from door.ui.card import PlayerCard
from door.ui.challenges import answer_challenge, answer_invitation
from door.ui.kit.hints import Hint, Hints
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value
from door.ui.listing import MOST_ROWS, Listing
from door.ui.result import ResultScreen

COLUMNS = (
    Column("Game", 8, strong, is_pinned=True, least=8),
    Column("Result", 11, is_pinned=True),
    Column("Score", 7, value, is_number=True),
    Column("Against", 24, least=9),
    Column("When", 10),
)


class MyGames(Listing):
    lit: int | None = 0
    opens_rows = True

    def topics(self) -> Iterable[str]:
        return news.HEADLINES_TOPIC, news.player_topic(self.call.player.id)

    async def enter(self) -> None:
        self._matches, self.total = await self.store.read(
            history.of_player, self.call.player.id, self.start, MOST_ROWS
        )
        self.sheet = Sheet(
            "My games",
            counted(self.total, "game"),
            COLUMNS,
            [self._row(match) for match in self._matches],
            "Nothing yet. Every game that you play is kept here.",
        )

    def own_hints(self) -> Hints:
        return (Hint("V", "Card", "Your opponent's card"),) if self._opponent() else ()

    async def press(self, key: str) -> None:
        if key == "V" and (opponent := self._opponent()):
            await PlayerCard(self.call, opponent).run()
        else:
            await super().press(key)

    async def open_row(self, index: int) -> None:
        self.lit = index
        try:
            if index < len(self._matches):  # A click may be on a row that has just gone.
                await self._open(self._matches[index])
        except Refusal as refusal:  # The list has changed, so it is fetched again all the same.
            self.notice = str(refusal)
        await self.enter()

    async def _open(self, match: Match) -> None:
        player_id, place = self.call.player.id, self._place_in(match)
        if match.seats[place].is_pending:
            answer = answer_challenge if not match.pace.has_table else answer_invitation
            if accepted := await answer(self, match):
                await match.game.screens.resume(self.call, accepted)
        elif match.phase is Phase.OVER or not match.is_playing(player_id):
            await ResultScreen(self.call, match).run()
        else:
            await destinations.unfinished_match(match.id, self.call)

    def _place_in(self, match: Match) -> int:
        """A challenge to anybody has no seat of theirs, but the one that they could take."""
        place = match.place_of(self.call.player.id)
        return 1 if place is None else place

    def _opponent(self) -> int | None:
        seats = (seat for match in self._matches[self.lit :][:1] for seat in match.seats.values())
        others = (seat.player_id for seat in seats if seat.player_id != self.call.player.id)
        return next(filter(None, others), None)

    def _row(self, match: Match) -> tuple[object, ...]:
        place = self._place_in(match)
        moment, zone = match.ended_at or match.began_at, calendar.zone_of(self.call.settings)
        when = calendar.day_of(moment, zone) if moment else ""
        if not match.pace.has_table and match.deadline:
            when = f"{times.span(match.deadline.due - time.time())} left"
        return (
            match.title,
            match_words.outcome(match, place),
            match.points()[place],
            match_words.opponents(match, place),
            when,
        )
