"""The few things that concern a caller as they arrive, the most important first."""

from collections.abc import Iterable, Sequence

from door.core.plugin import Games
from door.matches.overview import Overview
from door.scores.news import NewsKind
from door.term.cells import Text, words
from door.text import counted
from door.ui import news_words
from door.ui.kit.layout import Box, Claim, Part
from door.ui.kit.parts import paragraph
from door.ui.kit.theme import amber, label, value

MOST = 5
_ORDER: tuple[str, ...] = (
    NewsKind.OVERTAKEN,
    NewsKind.DAY_PLACED,
    NewsKind.DAY_WON,
    NewsKind.TITLE,
    NewsKind.FEAT,
)


def of(overview: Overview, games: Games, player_id: int) -> list[Text]:
    """One of each kind comes before a second of any."""
    kinds = [[item for item in overview.news if item.kind == kind] for kind in _ORDER]
    items = [item for kind in kinds for item in kind[:1]] + [i for kind in kinds for i in kind[1:]]
    told = [news_words.headline(item, games, player_id, overview.today) for item in items]
    message = amber("Sysop: ") + label(overview.message) if overview.message else ()
    lines = list(dict.fromkeys(filter(None, (_waiting(overview, games), *told))))
    return [*lines[: MOST - bool(message)], *filter(None, [message])]


def _waiting(overview: Overview, games: Games) -> Text:
    waiting = [one for one in overview.unfinished if one.is_own_move and not one.contest_id]
    if len(waiting) == 1:
        return value(f"A game of {games[waiting[0].game].title} waits for you") + label(": press M")
    return (
        value(f"{counted(len(waiting), 'game')} wait for you") + label(": press M")
        if waiting
        else ()
    )


class Headlines(Part):
    """As many as there are rows for, before any art has its share."""

    claim = Claim.MARGIN

    def __init__(self, lines: Sequence[Text], width: int) -> None:
        self._lines, self._width = lines, width

    def fit(self, columns: int, rows: int) -> Box:
        width, y, placed = min(self._width, columns), 0, list[tuple[int, int, Box]]()
        for line in self._lines:
            box = paragraph(line, width - 3, is_flush=True)
            if placed and y + box.height > rows:
                break
            placed += [(1, y, paragraph(amber("■"), 1)), (3, y, box)]
            y += box.height
        return Box.holding(width * bool(placed), y, placed)

    def lines(self, columns: int) -> Iterable[str]:
        return map(words, self._lines)
