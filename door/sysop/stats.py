"""`dicedoor stats`: how busy the board has been, and how many of its players come back."""

import json
from argparse import Namespace
from bisect import bisect_right
from collections import Counter
from datetime import date
from typing import NamedTuple

from door.players import players
from door.scores import calendar
from door.store.transaction import Transaction
from door.sysop import console, flags
from door.sysop.flags import Parser
from door.sysop.wiring import existing_store
from door.text import counted
from door.view.nodes import Column, Sheet
from door.view.text import Role


class DayStats(NamedTuple):
    day: str
    calls: int
    players: int
    new_players: int
    returning_players: int  # Who had joined on an earlier day.
    games: int


class Retention(NamedTuple):
    """How many came back, of those who joined in the period before today."""

    new_players: int
    came_back: int  # On any later day.
    came_back_next_day: int


class Stats(NamedTuple):
    players: int
    active_players: int
    days: list[DayStats]
    ways_in: dict[str, int]  # Calls, by kind of line.
    games: dict[str, int]
    retention: Retention


def gather(tx: Transaction, length: int) -> Stats:
    """Count the last `length` days, up to and including today."""
    zone = calendar.zone_of(tx.settings)
    today = calendar.day_of(tx.now, zone)
    days = [calendar.shifted(today, -back) for back in reversed(range(length))]
    midnights = [calendar.start_of(day, zone) for day in (*days, calendar.shifted(today, 1))]
    period = (midnights[0], midnights[-1])

    def day_at(moment: float) -> str:
        return days[bisect_right(midnights, moment) - 1]

    called = tx.rows(
        "SELECT day, player_id, line, calls FROM call_counts WHERE day BETWEEN ? AND ?",
        *(days[0], today),
    )
    joined = tx.rows(
        "SELECT id, joined_at, last_call_at FROM players"
        f" WHERE joined_at >= ? AND joined_at < ? AND {players.MEMBERS_SQL}",
        *period,
    )
    ended = tx.rows(
        "SELECT game, ended_at FROM matches WHERE ended_at >= ? AND ended_at < ?", *period
    )
    first_days = {player_id: day_at(joined_at) for player_id, joined_at, _ in joined}
    present = {
        player_id for (player_id,) in tx.rows(f"SELECT id FROM players WHERE {players.MEMBERS_SQL}")
    }
    visits = {(day, player_id) for day, player_id, _, _ in called if player_id in present}
    calls, ways_in = Counter[str](), Counter[str]()
    for day, _, line, count in called:
        calls[day] += count
        ways_in[line] += count
    by_day = (
        calls,
        Counter(day for day, _ in visits),
        Counter(first_days.values()),
        Counter(day for day, player_id in visits if first_days.get(player_id, "") < day),
        Counter(day_at(ended_at) for _, ended_at in ended),
    )
    earlier = [(one, last_call_at) for one, _, last_call_at in joined if first_days[one] < today]
    return Stats(
        len(present),
        len({player_id for _, player_id in visits}),
        [DayStats(day, *(counter[day] for counter in by_day)) for day in days],
        dict(ways_in.most_common()),
        dict(Counter(game for game, _ in ended).most_common()),
        Retention(
            len(earlier),
            sum(calendar.day_of(last or 0, zone) > first_days[one] for one, last in earlier),
            sum((calendar.shifted(first_days[one], 1), one) in visits for one, _ in earlier),
        ),
    )


BAR_COLUMNS = 16
_BAR = Column("", BAR_COLUMNS, Role.VALUE)
_DAY_COLUMNS = (
    Column("Day", 14),
    Column("Calls", 5, is_number=True),
    _BAR,
    Column("Players", 7, Role.STRONG, is_number=True),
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
        Column("Count", 5, Role.STRONG, is_number=True),
        Column("Share", 5, is_number=True),
        _BAR,
    )
    rows = [(name, n, f"{n / whole:.0%}", _bar(n, whole)) for name, n in counts.items() if whole]
    return Sheet("Stats", heading, columns, rows)


def _bar(part: int, whole: int) -> str:
    """Any amount above zero shows as at least half a cell."""
    halves = max(1, round(2 * BAR_COLUMNS * part / whole)) if part else 0
    return "█" * (halves // 2) + "▌" * (halves % 2)


def _stats_flags(command: Parser) -> None:
    command.add_argument(
        "--days", type=flags.whole_number(1, 3660), default=14, metavar="N", help="default 14"
    )
    command.add_argument("--json", action="store_true", help="print JSON")


@flags.given_by(_stats_flags)
async def run(args: Namespace) -> None:
    async with existing_store(args) as store:
        found = await store.read(gather, args.days)
    if args.json:
        print(json.dumps(as_json(found), indent=2))
    else:
        console.show(*sheets(found))
