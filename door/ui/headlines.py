"""The few things that concern a caller as they arrive, the most important first."""

import time
from collections.abc import Iterable, Sequence

from door.core.plugin import Games
from door.matches.overview import Overview
from door.scores.news import NewsKind
from door.settings import Settings
from door.term.cells import Text, words
from door.text import shorten
from door.ui import news_words, times
from door.ui.kit.layout import Box, Claim, Part
from door.ui.kit.parts import paragraph
from door.ui.kit.theme import amber, label, strong, value

MOST = 5
_ORDER: tuple[str, ...] = (
    NewsKind.SEAT_LOST,
    NewsKind.DECLINED,
    NewsKind.UNANSWERED,
    NewsKind.OVERTAKEN,
    NewsKind.DAY_PLACED,
    NewsKind.DAY_WON,
    NewsKind.TITLE,
    NewsKind.FEAT,
)


def of(overview: Overview, games: Games, settings: Settings, player_id: int) -> list[Text]:
    """One of each kind comes before a second of any."""
    kinds = [[item for item in overview.news if item.kind == kind] for kind in _ORDER]
    items = [item for kind in kinds for item in kind[:1]] + [i for kind in kinds for i in kind[1:]]
    told = [news_words.headline(item, games, settings, player_id, overview.today) for item in items]
    message = amber("Sysop: ") + label(overview.message) if overview.message else ()
    said = (_waiting(overview, games), *told, _open_challenge(overview, games))
    lines = list(dict.fromkeys(filter(None, said)))
    return [*lines[: MOST - bool(message)], *filter(None, [message])]


def _waiting(overview: Overview, games: Games) -> Text:
    """The most pressing, and how many more there are."""
    waiting = [one for one in overview.unfinished if one.is_own_move and not one.is_in_contest]
    if not waiting:
        return ()
    first, more = waiting[0], f" (and {len(waiting) - 1} more)" * (len(waiting) > 1)
    game, other = games[first.game].title, shorten(first.other or "anybody", 20)
    said = f"A game of {game} waits for you"
    if first.is_pending:
        said = f"{other} {'challenges' if first.is_by_post else 'invites'} you to {game}"
    elif first.due_at:
        said = f"Your move against {other}, {times.span(first.due_at - time.time())} left"
    return value(said) + label(f"{more}: press M")


def _open_challenge(overview: Overview, games: Games) -> Text:
    if not overview.open_challenges:
        return ()
    _, name, game = overview.open_challenges[0]
    return strong(shorten(name, 20)) + label(f" challenges anybody to {games[game].title}: press M")


class Headlines(Part):
    """As many as there are rows for, before any art has its share."""

    claim = Claim.MARGIN

    def __init__(self, lines: Sequence[Text], width: int, least_rows: int = 0) -> None:
        self._lines, self._width, self._least_rows = lines, width, least_rows

    def fit(self, columns: int, rows: int) -> Box:
        width, y, placed = min(self._width, columns), 0, list[tuple[int, int, Box]]()
        for line in self._lines:
            box = paragraph(line, width - 3, is_flush=True)
            if placed and y + box.height > max(rows, self._least_rows):
                break
            placed += [(1, y, paragraph(amber("■"), 1)), (3, y, box)]
            y += box.height
        return Box.holding(width * bool(placed), y, placed)

    def lines(self, columns: int) -> Iterable[str]:
        return map(words, self._lines)
