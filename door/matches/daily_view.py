"""One day of the Daily, as much of it as one player may see."""

from typing import NamedTuple

from door.errors import Refusal
from door.matches import entering, storage
from door.matches.match import Match
from door.scores import contests, daily, standings
from door.scores.contests import Contest
from door.scores.standings import Standing
from door.store.transaction import Transaction

LEADERS_SHOWN = 40


class DayView(NamedTuple):
    day: Contest
    is_over: bool
    leaders: list[Standing]
    players: int
    own: Standing | None
    streak: int
    games: list[Match]  # The coach's, and then the leaders'.
    own_game: Match | None


def of_day(tx: Transaction, contest_id: int, player_id: int) -> DayView:
    day = contests.get(tx, contest_id)
    leaders, players, own = standings.excerpt(tx, day.table, 0, LEADERS_SHOWN, player_id)
    if not (own or day.is_over(tx.now)):
        raise Refusal("Finish today's Daily first: until then its dice and par are a secret.")
    rivals = [row.player_id for row in leaders if row.player_id != player_id]
    return DayView(
        day,
        day.is_over(tx.now),
        leaders,
        players,
        own,
        daily.streak(tx, player_id, day.name),
        [entering.coachs_match(tx, day), *_games_of(tx, day, rivals)],
        next(iter(_games_of(tx, day, [player_id])), None),
    )


def _games_of(tx: Transaction, day: Contest, player_ids: list[int]) -> list[Match]:
    entries = (contests.entry(tx, day.id, player_id) for player_id in player_ids)
    return list(
        storage.each_readable(tx, [one.match_id for one in entries if one and one.match_id])
    )
