"""The sysop's events: setting them up, entering them, and scoring games between entrants."""

import json
from collections.abc import Mapping

from door.errors import Refusal
from door.players import players
from door.scores import contests, news, standings
from door.scores.contests import Contest, ContestKind
from door.scores.news import NewsKind
from door.store.transaction import Transaction
from door.text import folded, tidy, width

LONGEST_NAME = 24
MOST_TO_COME = 20
_OPEN_SQL = "NOT is_settled AND +kind = 'event' AND ended_at > ?"


def to_come(tx: Transaction) -> list[Contest]:
    """Those under way too. The soonest first."""
    found = contests.where(tx, f"{_OPEN_SQL} ORDER BY began_at, id", tx.now)
    return [event for event in found if event.game in tx.games]


def every(tx: Transaction) -> list[Contest]:
    return contests.where(tx, "kind = 'event' AND NOT is_cancelled ORDER BY began_at, id")


def named(tx: Transaction, name: str) -> Contest:
    """By #id, or by name. Where a name has been used again, the one that is not over."""
    found = [one for one in every(tx) if name == f"#{one.id}" or folded(one.name) == folded(name)]
    found = [one for one in found if not one.is_over(tx.now)] or found[-1:]
    if not found:
        raise Refusal(f"There is no event called {tidy(name)}. See: dicedoor event list")
    if len(found) > 1:
        raise Refusal(
            f"Several events have that name. Give {' or '.join(f'#{one.id}' for one in found)}."
        )
    return found[0]


def add(tx: Transaction, name: str, game: str, starts: float, ends: float, games: int) -> Contest:
    name, plugin = tidy(name), tx.games[game]
    if not 0 < width(name) <= LONGEST_NAME:
        raise Refusal(f"An event's name needs 1 to {LONGEST_NAME} characters.")
    if ends <= max(starts, tx.now):
        raise Refusal("An event must end after it starts, and in the future.")
    if len(to_come(tx)) >= MOST_TO_COME:
        raise Refusal(f"{MOST_TO_COME} events to come is the limit. Cancel one first.")
    news.report(tx, NewsKind.EVENT_ADDED, subject=name, detail=plugin.title)
    return contests.create(
        tx,
        kind=ContestKind.EVENT,
        name=name,
        began_at=starts,
        ended_at=ends,
        game=game,
        games=games if plugin.most_seats == 1 else 0,
        options=json.dumps(plugin.options(tx.settings)),
        jackpot=tx.settings.jackpot_seed,
    )


def enter(tx: Transaction, event_id: int, player_id: int) -> None:
    players.require_not_banned(tx, player_id)
    if contests.get(tx, event_id).is_over(tx.now):
        raise Refusal("That event is over.")
    contests.enter(tx, event_id, player_id)
    tx.broadcast(standings.table_topic(contests.get(tx, event_id).table))


def score_rated_game(
    tx: Transaction, game: str, began_at: float, finishes: Mapping[int, int], result_id: int
) -> None:
    """A point for each entrant beaten. `finishes` is by player, and higher is better."""
    for event in to_come(tx):
        if event.game == game and event.began_at <= began_at:
            among = {one: at for one, at in finishes.items() if contests.entry(tx, event.id, one)}
            for player_id, finish in among.items() if len(among) > 1 else ():
                beaten = sum(finish > other for other in among.values())
                has_won = beaten == len(among) - 1
                standings.add_points(tx, event.table, player_id, beaten, result_id, has_won=has_won)
