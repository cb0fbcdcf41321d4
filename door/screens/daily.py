"""A day of the Daily, once it may be seen: the table, par, and a game beside a rival's."""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import zip_longest

from door.call.call import Call
from door.errors import Refusal
from door.matches import entering
from door.scores import contests, standings
from door.scores.standings import OWN_LADDER, ScoreTable
from door.screens import games
from door.screens.screen import Screen
from door.term.keys import Key
from door.text import counted
from door.view.frame import Binding, Listed
from door.view.nodes import (
    BigNumber,
    Chapter,
    Chapters,
    Column,
    Node,
    Nodes,
    Pair,
    Paragraph,
    Shareable,
    Sheet,
    TurnByTurn,
)
from door.view.text import Role, say, value

LEADERS = 5
_COLUMNS = (
    Column("Rank", 4, is_number=True, is_pinned=True),
    Column("Player", 18, Role.NAME, is_pinned=True, least=12),
    Column("Score", 5, Role.VALUE, is_number=True, is_pinned=True),
)


class Daily(Screen):
    """Roll and Save do nothing here, so a key still held down cannot dismiss it."""

    title = "The Daily"

    def __init__(self, call: Call, contest_id: int) -> None:
        super().__init__(call)
        self._contest_id, self._rival = contest_id, 0

    async def load(self) -> None:
        self._day = await self.store.read(entering.view_of_day, self._contest_id, self.me)
        self.address = f"/daily/{self._contest_id}"

    def topics(self) -> Iterable[str]:
        return [standings.table_topic(ScoreTable(OWN_LADDER.name, self._contest_id))]

    def bindings(self) -> Sequence[Binding]:
        day, later = self._day, Listed.ALWAYS if self._day.is_over else Listed.NEVER
        found = [
            Binding("W", "Rival", self._next_rival, "Set the game beside somebody else's"),
            self.link("T", "Table", f"/contests/{day.day.id}", "The day's whole table"),
            Binding("E", "Earlier", partial(self._step, -1), "The day before"),
            Binding("L", "Later", partial(self._step, 1), "The day after", listed=later),
            self.link("H", "Season", "/high-scores/daily/current", "The season's table"),
            Binding(" ", "", self.close_panel, listed=Listed.NEVER),
        ]
        if day.own_game:
            found.append(
                self.link(
                    "V", "Review", f"/games/{day.own_game.id}/review", "Was it luck, or was it you?"
                )
            )
        return [*found, self.back(also=(Key.ENTER, "M"))]

    def _next_rival(self) -> None:
        if len(self._day.games) < 2:
            raise Refusal("There is no other game to set beside it yet.")
        self._rival += 1
        self.cursor.page = sys.maxsize  # Where the games are.

    async def _step(self, direction: int) -> None:
        day = await self.store.read(contests.neighbouring_day, self._day.day.name, direction)
        if day is None:
            raise Refusal(f"No {'earlier' if direction < 0 else 'later'} day has been played.")
        await self.store.read(entering.view_of_day, day.id, self.me)
        self._contest_id, self._rival, self.cursor.page = day.id, 0, 0
        await self.load()

    def view(self) -> Nodes:
        day = self._day
        told: list[Node] = [Pair(self._result(), [self._table()])]
        if day.own:
            title = f"{self.store.games[day.day.game].title} Daily {day.day.name}"
            told.append(
                Shareable(
                    f"{title}: {day.own.score}, #{day.own.rank} of {day.players},"
                    f" streak {day.streak}"
                )
            )
        return [Chapters([Chapter(self.title, [*told, *self._turns()])])]

    def _result(self) -> Nodes:
        day, par = self._day, self._day.day.par or 0
        date = Paragraph(
            say("[accent]{day}[/]" if day.is_over else "[accent]Today, {day}[/]", day=day.day.name)
        )
        if day.own is None:
            return [date, Paragraph(say("You did not play. Par {par}", par=par))]
        ahead = day.own.score - par
        verdict = "[good]{by} over[/]" if ahead > 0 else "[loss]{by} under[/]" if ahead else "level"
        return [
            date,
            BigNumber(str(day.own.score)),
            Paragraph(say("Final score {score}", score=day.own.score)),
            Paragraph(say("Par {par}: you are " + verdict, par=par, by=abs(ahead))),
            Paragraph(say("Streak {days}", days=value(counted(day.streak, "day")))),
        ]

    def _table(self) -> Sheet:
        day, rows = self._day, self._day.leaders[:LEADERS]
        if day.own and day.own not in rows:
            rows[-1] = day.own
        cells = [(row.rank, row.name, row.score) for row in rows]
        return Sheet(
            "", "", _COLUMNS, cells, "Nobody finished.", rows.index(day.own) if day.own else None
        )

    def _turns(self) -> list[Node]:
        every, own = self._day.games, self._day.own_game
        first = own or every[min(1, len(every) - 1)]
        others = [game for game in every if game is not first] or every
        pair = first, others[self._rival % len(others)]
        screens = games.screens_of(first.game)
        stories = [screens.turn_by_turn(match) for match in pair]
        names = ["You" if one.seats[0].player_id == self.me else one.seats[0].name for one in pair]
        parted = [
            at
            for at, (a, b) in enumerate(zip_longest(*stories), 1)
            if not (a and b) or a.actions != b.actions
        ]
        shown = [
            (name, [one.turn for one in story], match.seats[0].score)
            for name, story, match in zip(names, stories, pair, strict=True)
        ]
        verdict = "The very same choices, all the way."
        for at in parted[:1]:
            ends = (f"{name} {turns[at - 1].told}" for name, turns, _ in shown if len(turns) >= at)
            verdict = f"Parted on turn {at}: {'; '.join(ends)}."
        return [TurnByTurn(shown, frozenset(parted), screens.turn_legend, verdict)]
