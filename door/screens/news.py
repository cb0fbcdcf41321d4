"""The News: what is at stake, and then each day's stories with the lines left on the wall."""

from collections.abc import Iterable, Sequence
from functools import partial

from door.errors import Refusal
from door.matches import talk
from door.scores import news, reporting
from door.scores.news import DayLog
from door.screens import stories, talking
from door.screens.main_menu import sysops_message
from door.screens.screen import Screen
from door.view.frame import Binding, Listed
from door.view.nodes import Chapter, Chapters, Node, Nodes, Paragraph, Section, Talk

DAYS_SHOWN = 31


class News(Screen):
    title = "News"

    def topics(self) -> Iterable[str]:
        return [talk.WALL_TOPIC]

    async def load(self) -> None:
        read = self.store.read
        self._wall = talking.unmuted(self, await read(talk.wall, self.me))
        self._days = await read(news.latest_days, DAYS_SHOWN)
        self._races, self._message = await read(reporting.races), await read(news.message)

    def bindings(self) -> Sequence[Binding]:
        found = talking.for_the_wall(self)
        if any(line.player_id != self.me for line in self._wall):
            listed = Listed.IN_HELP if self.call.terminal else Listed.ALWAYS
            why = "Show the sysop what somebody wrote"
            found.append(Binding("R", "Report", self._report, why, listed=listed))
        if self._wall and self.call.is_sysop:
            found.append(Binding("D", "Remove", self._remove, "Take a line off the wall"))
        return [*found, self.back()]

    def _report(self) -> None:
        writers = {one.player_id: one.name for one in self._wall[::-1] if one.player_id != self.me}
        report = partial(talking.report, self, talk.WALL)
        choices = [(name, partial(report, one, name)) for one, name in writers.items()]
        talking.choose(self, "Report", choices)

    def _remove(self) -> None:
        lines = [
            (f"{one.name}: {one.words}", partial(self._take_off, one)) for one in self._wall[::-1]
        ]
        talking.choose(self, "Remove", lines)

    async def _take_off(self, line: talk.Remark) -> None:
        if not self.call.is_sysop:
            raise Refusal("That is for the sysop.")
        if await self.confirm(f"Remove that line of {line.name}'s?"):
            await self.store.write(talk.remove, line.serial)
            await self.load()
            self.notice = "It is removed."

    def view(self) -> Nodes:
        told: list[Node] = [Paragraph(sysops_message(self._message))] if self._message else []
        if self._races:
            races = [Paragraph(stories.at_stake(one)) for one in self._races]
            told.append(Section("At stake", races))
        days = filter(lambda section: section.nodes, map(self._day, self._days))
        return [Chapters([Chapter(self.title, [*told, *days], is_prose=True)])]

    def _day(self, log: DayLog) -> Section:
        games, settings = self.store.games, self.call.settings
        told: list[Node] = [*map(Paragraph, stories.of_day(log, games, settings, self.me))]
        if lines := [line for line in self._wall if line.day == log.day]:
            told.append(Talk(talking.quoted(lines), is_whole=True))
        if callers := stories.callers(log):
            told.append(Paragraph(callers))
        return Section(stories.dated(log.day), told)
