"""A player's own card."""

from door.core.plugin import RankedBy
from door.scores import records
from door.scores.standings import Standing
from door.term.canvas import Canvas
from door.term.transcript import Page
from door.ui.kit import chrome
from door.ui.kit.chart import bar_chart
from door.ui.kit.theme import amber, faint, label, strong, value
from door.ui.screen import Screen

CHART_ROWS = 5


class PlayerCard(Screen):
    async def enter(self) -> None:
        by_game = await self.store.read(records.of_player, self.call.player.id)
        self._sections = {
            game.title: [
                *game.screens.facts(record),
                ("Accuracy", "-" if record.accuracy is None else f"{record.accuracy:.0%}"),
                ("Rank this season", _rank(record.this_season[game.ladders[0]])),
            ]
            for game, record in by_game.items()
        }
        self._charts = [
            (f"Recent {game.title} scores", record.recent)
            for game, record in by_game.items()
            if record.recent and game.ladders[0].ranked_by is RankedBy.BEST_GAME
        ][:1]

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading("Your card"))
        canvas.write_centred(5, strong(self.call.player.name))
        for x, (game, facts) in zip((4, 43), self._sections.items(), strict=False):
            canvas.write(x, 7, amber(f"{game} ") + faint("─" * (31 - len(game))))
            for y, (name, shown) in enumerate(facts, 8):
                canvas.write(x, y, label(f"{name:<20}") + value(f"{shown:>12}"))
        for title, recent in self._charts:
            canvas.write(4, 16, amber(title))
            canvas.write_right(75, 16, faint(f"highest {max(recent)}, latest {recent[-1]}"))
            canvas.put(4, 17, bar_chart(recent, CHART_ROWS))

    def tell(self, page: Page) -> None:
        page.say(f"YOUR CARD: {self.call.player.name}")
        for game, facts in self._sections.items():
            page.say(f"{game}: " + ", ".join(f"{name} {shown}" for name, shown in facts))
        for title, recent in self._charts:
            page.say(f"{title}: {' '.join(map(str, recent))}")


def _rank(standing: Standing | None) -> object:
    return standing.rank if standing else "-"
