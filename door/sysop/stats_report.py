"""The board's figures, as small charts and as JSON."""

from datetime import date

from door.text import counted
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value
from door.upkeep.stats import Stats

BAR_COLUMNS = 16
_BAR = Column("", BAR_COLUMNS, value)
_DAY_COLUMNS = (
    Column("Day", 14),
    Column("Calls", 5, is_number=True),
    _BAR,
    Column("Players", 7, strong, is_number=True),
    Column("New", 3, is_number=True),
    Column("Back", 4, is_number=True),
    Column("Games", 5, is_number=True),
)


def as_json(stats: Stats) -> dict[str, object]:
    days = [day._asdict() for day in stats.days]
    return stats._asdict() | {"days": days, "retention": stats.retention._asdict()}


def sheets(stats: Stats) -> list[Sheet]:
    joined, came_back, next_day = stats.retention
    calls, games = sum(stats.ways_in.values()), sum(stats.games.values())
    returns = {"on a later day": came_back, "the very next day": next_day}
    shares = (
        _shares(counted(calls, "call"), "Way in", stats.ways_in, calls),
        _shares(f"{counted(games, 'game')} finished", "Game", stats.games, games),
        _shares(f"{counted(joined, 'new player')} before today", "Came back", returns, joined),
    )
    return [_by_day(stats), *(sheet for sheet in shares if sheet.rows)]


def _by_day(stats: Stats) -> Sheet:
    busiest = max(day.calls for day in stats.days)
    rows = [
        (f"{date.fromisoformat(day):%a} {day}", calls, _bar(calls, busiest), *rest)
        for day, calls, *rest in stats.days
    ]
    called = f"{stats.active_players} of {counted(stats.players, 'player')} called"
    return Sheet("Stats", f"{called} in {counted(len(rows), 'day')}", _DAY_COLUMNS, rows)


def _shares(heading: str, kind: str, counts: dict[str, int], whole: int) -> Sheet:
    columns = (
        Column(kind, 17),
        Column("Count", 5, strong, is_number=True),
        Column("Share", 5, is_number=True),
        _BAR,
    )
    rows = [(name, n, f"{n / whole:.0%}", _bar(n, whole)) for name, n in counts.items() if whole]
    return Sheet("Stats", heading, columns, rows)


def _bar(part: int, whole: int) -> str:
    """The least of something still shows."""
    halves = max(1, round(2 * BAR_COLUMNS * part / whole)) if part else 0
    return "█" * (halves // 2) + "▌" * (halves % 2)
