"""The Cup: joining it, the caller's games in it, and the season's table."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from door.matches import cup, summaries
from door.scores import calendar, contests, news, standings
from door.scores.standings import CUP_LADDER, ScoreTable
from door.screens import score_sheets
from door.screens.screen import ROWS_LOADED, Listing
from door.store.transaction import Transaction
from door.text import counted
from door.view.frame import Binding
from door.view.nodes import Art, Nodes, Paragraph, Title
from door.view.text import Text, plain, say

POINTS = "A win is 3 points, a tie 2, and a loss played out 1."


class CupScreen(Listing):
    title = "The Cup"

    def topics(self) -> Iterable[str]:
        return news.player_topic(self.me), standings.TOPIC

    async def load(self) -> None:
        read = self.store.read
        self._members = await read(cup.members)
        if self.me in self._members:
            await cup.keep_up(self.store)
        self._games = [one for one in await read(summaries.unfinished, self.me) if one.is_cup]
        table = ScoreTable(CUP_LADDER.name, await read(contests.this_season))
        rows, total, own = await read(standings.excerpt, table, self.start, ROWS_LOADED, self.me)
        zone = calendar.zone_of(self.call.settings)
        self._sheet = score_sheets.score_sheet("", CUP_LADDER, "", rows, zone, self.me)._replace(
            subtitle=POINTS, start=self.start, total=total, own_row=own.row - 1 if own else None
        )

    @property
    def is_own_turn(self) -> bool:
        return any(one.is_own_move for one in self._games)

    def view(self) -> Nodes:
        table: Nodes = [self._sheet] if self._sheet.total else [Art("trophy"), Paragraph(POINTS)]
        return [Title(self.title), *map(Paragraph, self._status_lines()), *table]

    def _status_lines(self) -> list[Text]:
        told = [
            say(
                "[value]Your move against {name}[/]" if one.is_own_move else "Waiting for {name}",
                name=one.other,
            )
            for one in self._games
        ]
        if self.me not in self._members:
            game = contests.cup_game(self.store.games).title
            offer = f"Join, and the door finds you opponents at {game} by post."
            members = f"It has {counted(len(self._members), 'member')}." if self._members else ""
            return [*told, plain(f"{offer} {members}".rstrip())]
        return told or [plain("You are in. The main menu will tell you when you have an opponent.")]

    def own_bindings(self) -> Sequence[Binding]:
        found = [
            self.link("G", "Play", f"/play/{one.match_id}", f"Against {one.other}", is_main=True)
            for one in self._games[:1]
            if one.is_own_move
        ]
        if self.me not in self._members:
            join = partial(self._change, cup.join)
            return [*found, Binding("J", "Join", join, "Join the Cup", is_main=not found)]
        why = "No more games are made for you. Those under way go on"
        leave = partial(self._change, cup.leave)
        return [*found, Binding("L", "Leave the Cup", leave, why, is_costly=True)]

    async def _change(self, command: Callable[[Transaction, int], None]) -> None:
        await self.store.write(command, self.me)
        await self.load()
