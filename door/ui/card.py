"""A player's own card."""

from door.core.plugin import Plugin, RankedBy
from door.scores import records
from door.scores.records import Record
from door.ui.kit.chart import BarChart
from door.ui.kit.layout import BLANK_ROW, WIDE, Beside, Part, Stack
from door.ui.kit.parts import Figures, Spoken, Words
from door.ui.kit.theme import amber, label, strong
from door.ui.paged import Chapter, Document

SECTION_COLUMNS = 33


class PlayerCard(Document):
    async def enter(self) -> None:
        self._records = await self.store.read(records.of_player, self.call.player.id)

    def chapters(self) -> list[Chapter]:
        sections = [_section(game, record) for game, record in self._records.items()]
        across = 2 if self.columns >= WIDE else 1
        parts: list[Part] = [Words(strong(self.call.player.name))]
        for first in range(0, len(sections), across):
            parts += [Beside(*sections[first : first + across], gap=5, is_flush=True), BLANK_ROW]
        for game, record in self._records.items():
            if record.recent and game.ladders[0].ranked_by is RankedBy.BEST_GAME:
                parts.append(_chart(f"Recent {game.title} scores", record.recent, across))
        return [Chapter("Your card", parts)]


def _section(game: Plugin, record: Record) -> Part:
    standing = record.this_season[game.ladders[0]]
    figures = [
        *game.screens.facts(record),
        ("Accuracy", "-" if record.accuracy is None else f"{record.accuracy:.0%}"),
        ("Rank this season", standing.rank if standing else "-"),
    ]
    return Figures(figures, SECTION_COLUMNS, game.title)


def _chart(title: str, scores: list[int], across: int) -> Part:
    caption = Words(amber(title) + label(f"  highest {max(scores)}"))
    bars = BarChart(scores, across * (SECTION_COLUMNS + 5) - 5, 8)
    return Spoken(Stack(caption, bars, is_flush=True), f"{title}: {' '.join(map(str, scores))}")
