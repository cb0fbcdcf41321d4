"""How busy the board has been, day by day, and how many of its players come back."""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from door.players import players
from door.scores import daily, seasons
from door.store.transaction import Transaction


class DayStats(NamedTuple):
    day: str
    calls: int
    players: int
    new_players: int
    returning_players: int  # Who had joined on an earlier day.
    games: int


class Retention(NamedTuple):
    """Of those who joined in the period, before today."""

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
    """For so many days, up to and including today."""
    zone = seasons.zone_of(tx.settings)
    today = seasons.day_of(tx.now, zone)
    days = [daily.shifted(today, -back) for back in reversed(range(length))]
    midnights = [daily.start_of(day, zone) for day in (*days, daily.shifted(today, 1))]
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
            sum(seasons.day_of(last or 0, zone) > first_days[one] for one, last in earlier),
            sum((daily.shifted(first_days[one], 1), one) in visits for one, _ in earlier),
        ),
    )
