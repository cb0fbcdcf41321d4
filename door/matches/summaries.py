"""Questions about matches that need no game's rules. Every door asks them as it starts."""

from typing import NamedTuple

from door.core.plugin import Plugin
from door.scores import daily, seasons
from door.store.transaction import Transaction

# A table's own callers act on its deadline at once. This late, it must have none.
NEGLECTED_SECONDS = 2.0
# Until the call is swept up, not until its lease lapses: a locked file lapses everybody's.
IS_CONNECTED_SQL = "EXISTS (SELECT 1 FROM calls WHERE calls.player_id = seats.player_id)"
_WAITING_SQL = "table_number NOT NULL AND phase = 'waiting'"


class Unfinished(NamedTuple):
    match_id: int
    game: str
    is_at_table: bool
    is_by_post: bool
    is_own_move: bool
    contest_id: int | None


def unfinished(tx: Transaction, player_id: int) -> list[Unfinished]:
    """A seat at a table first, then games that wait for this player, the newest first."""
    rows = tx.rows(
        "SELECT id, game, table_number NOT NULL, is_by_post, to_move IS place, contest_id"
        " FROM seats JOIN matches ON id = match_id"
        " WHERE player_id = ? AND seats.ended_at IS NULL AND NOT has_resigned"
        " ORDER BY 3 DESC, 5 DESC, id DESC",
        player_id,
    )
    return [one for one in map(Unfinished._make, rows) if one.game in tx.games]


def games_left_today(tx: Transaction, game: Plugin, player_id: int) -> int | None:
    """None where there is no limit. Games on shared dice do not count."""
    most = game.games_a_day(tx.settings)
    if not most:
        return None
    midnight = daily.start_of(seasons.day_of(tx.now, zone := seasons.zone_of(tx.settings)), zone)
    begun = tx.value(
        "SELECT count(*) FROM seats JOIN matches ON id = match_id WHERE player_id = ?"
        " AND seats.ended_at >= ? AND began_at >= ? AND game = ? AND contest_id IS NULL",
        *(player_id, midnight, midnight, game.name),
    )
    return max(0, most - int(begun))


def tables_waiting(tx: Transaction) -> dict[str, int]:
    """By game."""
    return dict(tx.rows(f"SELECT game, count(*) FROM matches WHERE {_WAITING_SQL} GROUP BY game"))


def invitations(tx: Transaction) -> list[tuple[int, str, str]]:
    """The newest table that is waiting, if any is: its match, somebody at it, and its game."""
    rows = tx.rows(
        "SELECT match_id, label, game FROM matches CROSS JOIN seats ON match_id = matches.id"
        f" JOIN players ON players.id = player_id WHERE {_WAITING_SQL}"
        " ORDER BY +match_id DESC LIMIT 1"
    )
    return [(one, host, tx.games[game].title) for one, host, game in rows if game in tx.games]


def on_the_clock(tx: Transaction) -> list[int]:
    return [match_id for (match_id,) in tx.rows("SELECT id FROM matches WHERE due NOT NULL")]


def neglected(tx: Transaction) -> list[int]:
    """Matches that are overdue, or that do not yet know of a caller's coming or going."""
    rows = tx.rows(
        "SELECT id FROM matches WHERE due < ? UNION ALL SELECT id FROM matches WHERE due_at <= ?"
        " UNION ALL SELECT id FROM matches CROSS JOIN seats ON match_id = id"
        " WHERE table_number NOT NULL AND player_id NOT NULL AND NOT has_resigned"
        f" AND is_dropped = {IS_CONNECTED_SQL}",
        tx.monotonic - NEGLECTED_SECONDS,
        tx.now,
    )
    return sorted({match_id for (match_id,) in rows})
