"""A player's own card."""

from door.scores import records
from door.scores.standings import Ladder, Standing
from door.term.canvas import Canvas
from door.term.transcript import Page
from door.ui.kit import chrome
from door.ui.kit.chart import bar_chart
from door.ui.kit.theme import amber, faint, label, strong, value
from door.ui.screen import Screen

Facts = list[tuple[str, object]]
CHART_ROWS = 5


class PlayerCard(Screen):
    async def enter(self) -> None:
        self._card = await self.store.read(records.card, self.call.player.id)

    def draw(self, canvas: Canvas) -> None:
        canvas.put_centred(chrome.HEADING_ROW, self.gallery.heading("Your card"))
        canvas.write_centred(5, strong(self.call.player.name))
        for x, (game, facts) in zip((4, 43), self._sections().items(), strict=True):
            canvas.write(x, 7, amber(f"{game} ") + faint("─" * (31 - len(game))))
            for y, (name, shown) in enumerate(facts, 8):
                canvas.write(x, y, label(f"{name:<20}") + value(f"{shown:>12}"))
        if recent := self._card.recent:
            canvas.write(4, 16, amber("Recent Groan scores"))
            canvas.write_right(75, 16, faint(f"highest {max(recent)}, latest {recent[-1]}"))
            canvas.put(4, 17, bar_chart(recent, CHART_ROWS))

    def tell(self, page: Page) -> None:
        page.say(f"YOUR CARD: {self.call.player.name}")
        for game, facts in self._sections().items():
            page.say(f"{game}: " + ", ".join(f"{name} {shown}" for name, shown in facts))
        if self._card.recent:
            page.say("Recent Groan scores: " + " ".join(map(str, self._card.recent)))

    def _sections(self) -> dict[str, Facts]:
        card = self._card
        rated, solo = card.all_time[Ladder.ZILCH], card.all_time[Ladder.ZILCH_SOLO]
        this_season = card.this_season[Ladder.ZILCH]
        groan: Facts = [
            ("Games", card.games),
            ("Best", card.best),
            ("Average", f"{card.average:.1f}"),
            ("Jackpots won", card.jackpots),
            ("Points fed", card.fed),
            ("Accuracy", _share(card.groan_accuracy)),
            ("Rank this season", _rank(card.this_season[Ladder.GROAN])),
        ]
        zilch: Facts = [
            ("Wins against people", _wins(rated)),
            ("Wins over computers", _wins(solo)),
            ("Best turn", max(line.best_turn if line else 0 for line in (rated, solo))),
            ("Rating, all time", rated.score if rated else "-"),
            ("Rating this season", this_season.score if this_season else "-"),
            ("Accuracy", _share(card.zilch_accuracy)),
            ("Rank this season", _rank(this_season)),
        ]
        return {"Groan": groan, "Zilch": zilch}


def _rank(standing: Standing | None) -> object:
    return standing.rank if standing else "-"


def _share(fraction: float | None) -> str:
    return "-" if fraction is None else f"{fraction:.0%}"


def _wins(standing: Standing | None) -> str:
    return f"{standing.wins} of {standing.games}" if standing else "-"
