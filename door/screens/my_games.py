"""A player's games, the unfinished first; and answering a challenge or an invitation."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from door.errors import Refusal
from door.matches import history, lobby, post
from door.matches.match import Match, Phase
from door.scores import calendar, news
from door.screens import match_words, times, variants
from door.screens.screen import ROWS_LOADED, Listing, numbered
from door.text import counted
from door.view.frame import Binding, Panel
from door.view.nodes import Column, Menu, Nodes, Paragraph, Sheet, Title
from door.view.text import Role, plain, say

_COLUMNS = (
    Column("Game", 8, Role.STRONG, is_pinned=True, least=8),
    Column("Result", 11, is_pinned=True),
    Column("Score", 7, Role.VALUE, is_number=True),
    Column("Against", 24, least=9),
    Column("When", 10),
)


class MyGames(Listing):
    title = "My games"

    def topics(self) -> Iterable[str]:
        return news.HEADLINES_TOPIC, news.player_topic(self.me)

    async def load(self) -> None:
        matches, total = await self.store.read(history.of_player, self.me, self.start, ROWS_LOADED)
        self._matches = {match.id: match for match in matches}
        self._sheet = Sheet(
            self.title,
            counted(total, "game"),
            _COLUMNS,
            [self._row(match) for match in matches],
            "Nothing yet. Every game that you play is kept here.",
            keys=[f"game {match.id}" for match in matches],
            start=self.start,
            total=total,
        )

    def view(self) -> Nodes:
        return [Title(self.title), self._sheet]

    def own_bindings(self) -> Sequence[Binding]:
        found = [numbered("game", self._open)]
        if any(match.is_between_people for match in self._matches.values()):
            why = "Your opponent's card"
            card = Binding("V", "Card", self._card, why, is_numbered=True, is_for_keyboards=True)
            found.append(card)
        return found

    async def _card(self, match_id: int) -> None:
        seats = self._matches[match_id].seats.values() if match_id in self._matches else ()
        others = [seat.player_id for seat in seats if seat.player_id not in (None, self.me)]
        if not others:
            raise Refusal("No other person played in that game.")
        await self.go(f"/players/{others[0]}")

    async def _open(self, match_id: int) -> None:
        if (match := self._matches.get(match_id)) is None:  # The row has just gone.
            return
        if match.seats[self._place_in(match)].is_pending:
            self.open_panel(partial(self._offer, match))
        elif match.phase is Phase.OVER or not match.is_playing(self.me):
            await self.go(f"/games/{match_id}")
        else:
            await self.go(f"/play/{match_id}")

    def _offer(self, match: Match) -> Panel:
        host, game = match.seats[match.opener].name, plain(match.game.title)
        accept: Callable[..., Match]
        if match.pace.has_table:
            question, accept, decline = "Join {host}'s table?", lobby.join, lobby.decline
            price = "Your seat is given up."
        else:
            question, accept, decline = "Play {host} at {game} by post?", post.accept, post.decline
            is_open = match.place_of(self.me) is None
            price = "It stays open to the others." if is_open else "The challenge is void for good."
        items = [
            Binding("Y", "Accept", partial(self._answer, accept, match.id), menu="offer"),
            Binding(
                "N",
                "Decline",
                partial(self._answer, decline, match.id),
                price,
                menu="offer",
                is_costly=True,
            ),
            Binding("Q", "Decide later", self.close_panel, menu="offer"),
        ]
        differences = variants.differences(self, match)
        asked = Paragraph(say(question, host=host, game=game))
        return Panel(
            "Invitation" if match.pace.has_table else "Challenge",
            [asked, *differences, Menu("offer", is_explained=not differences)],
            items,
        )

    async def _answer(self, command: Callable[..., Match | None], match_id: int) -> None:
        self.close_panel()
        try:
            if await self.store.write(command, match_id, self.me):
                await self.go(f"/play/{match_id}")
        except Refusal as refusal:
            self.refuse(refusal)
        await self.load()

    def _place_in(self, match: Match) -> int:
        """The caller's place; or in a challenge to anybody, the place that they could take."""
        place = match.place_of(self.me)
        return 1 if place is None else place

    def _row(self, match: Match) -> tuple[object, ...]:
        place = self._place_in(match)
        moment, zone = match.ended_at or match.began_at, calendar.zone_of(self.call.settings)
        when = calendar.day_of(moment, zone) if moment else ""
        if not match.pace.has_table and match.deadline:
            when = f"{times.span(match.deadline.due - time.time())} left"
        others = ", ".join(seat.name for at, seat in match.seats.items() if at != place)
        return match.title, match_words.outcome(match, place), match.points()[place], others, when
