"""The board's news: each item in words, and the log of them, day by day."""

from door.plugin import Games
from door.scores import calendar, honours, league, news, standings
from door.scores.contests import ContestKind
from door.scores.news import DayLog, NewsItem, NewsKind
from door.screens import margins
from door.screens.screen import Screen
from door.settings import Settings
from door.text import counted
from door.view.nodes import Chapter, Chapters, Node, Nodes, Paragraph, Section
from door.view.text import Text, joined, plain, say, value

DAYS_SHOWN = 31
CALLERS_NAMED = 8
_SENTENCES: dict[str, str] = {
    NewsKind.JACKPOT: "{who} won the Jackpot of {points}",
    NewsKind.LEAD: "{who} took the lead in {table} with {points}",
    NewsKind.RECORD: "{who} set a {table} record of {points}",
    NewsKind.TITLE: "{who} [value]won {title}![/]",
    NewsKind.BOARD_TITLE: "{board} [value]is the top board of season {contest}![/]",
    NewsKind.DAY_WON: "{who} won {daily}, {margin}",
    NewsKind.DAY_PLACED: "{who} came {place} of {out_of} in {daily}, for {earned}",
    NewsKind.FEAT: "{who} earned [value]{feat}[/], for {deed}",
    NewsKind.OVERTAKEN: "{other} overtook you in {table}",
    NewsKind.EVENT_ADDED: "A new {game} event: [value]{contest}[/]",
    NewsKind.EVENT_CANCELLED: "[value]{contest}[/] is cancelled",
}


def headline(
    item: NewsItem, games: Games, settings: Settings, reader: int | None = None, today: str = ""
) -> Text:
    """With `today`, it says which day a Daily was. Without, it is read under that day's date."""
    ladder = standings.every_ladder(games).get(item.subject)
    game, feat = (
        games.get(item.subject or item.contest_game),
        honours.every_feat(games).get(item.subject),
    )
    if item.kind == NewsKind.FEAT and feat is None:
        return ()
    table = ladder.title if ladder else item.subject
    is_season = item.contest_kind == ContestKind.SEASON
    return say(
        _SENTENCES[item.kind],
        who="You" if reader and item.player_id == reader else item.name,
        other=item.other_name,
        board=league.name_of(item.subject, settings),
        points=item.points,
        earned=value(counted(item.points, "point")),
        table=plain(table),
        game=plain(game.title if game else "game"),
        contest=item.contest,
        title=f"{table} in season {item.contest}" if is_season else item.contest,
        daily=plain(_daily_of(item.contest, today)),
        margin=plain(margins.in_full(item.points)),
        place=plain(item.place),
        out_of=plain(item.out_of),
        feat=feat and feat.title,
        deed=plain(feat and feat.earned_by),
    )


def _daily_of(day: str, today: str) -> str:
    if not today:
        return "the Daily"
    return "yesterday's Daily" if day == calendar.shifted(today, -1) else f"the Daily of {day}"


def callers(log: DayLog, most: int = CALLERS_NAMED) -> Text:
    names = joined(", ", (say("{name}", name=name) for name in log.callers[:most]))
    if (more := log.calls - len(log.callers[:most])) > 0 and names:
        return say("Last callers: {names} and {more} more", names=names, more=plain(more))
    return names and say("Last callers: {names}", names=names)


def sysops_message(words: str) -> Text:
    return say("[accent]Sysop:[/] {words}", words=plain(words))


class News(Screen):
    title = "News"

    async def load(self) -> None:
        self._days = await self.store.read(news.latest_days, DAYS_SHOWN)
        self._message = await self.store.read(news.message)

    def view(self) -> Nodes:
        told: list[Node] = [Paragraph(sysops_message(self._message))] if self._message else []
        return [
            Chapters([Chapter(self.title, [*told, *map(self._day, self._days)], is_prose=True)])
        ]

    def _day(self, log: DayLog) -> Section:
        games, settings = self.store.games, self.call.settings
        texts = (*(headline(item, games, settings, self.me) for item in log.items), callers(log))
        return Section(log.day, [Paragraph(text) for text in texts if text])
