"""Questions about matches that need no game's rules. Every door asks them as it starts."""

from typing import NamedTuple

from door.core.plugin import Plugin
from door.players import contacts, guests
from door.scores import daily
from door.store.transaction import Transaction

# A table's own callers act on its deadline at once. This late, it must have none.
NEGLECTED_SECONDS = 2.0
OPEN_CHALLENGES_SHOWN = 10
# Until the call is swept up, not until its lease lapses: a locked file lapses everybody's.
IS_CONNECTED_SQL = "EXISTS (SELECT 1 FROM calls WHERE calls.player_id = seats.player_id)"
_WAITING_SQL = "table_number NOT NULL AND phase = 'waiting' AND NOT is_private"


class Unfinished(NamedTuple):
    match_id: int
    game: str
    is_at_table: bool
    is_by_post: bool
    is_own_move: bool
    contest_id: int | None
    is_pending: bool  # An invitation or a challenge that the player has yet to answer.
    due_at: float | None
    other: str | None  # The opener, to one who is asked; else an opponent.


def unfinished(tx: Transaction, player_id: int) -> list[Unfinished]:
    """A seat at a table first, then games that wait for this player, the most pressing first."""
    rows = tx.rows(
        "SELECT id, game, table_number NOT NULL AND NOT is_pending, is_by_post,"
        " to_move IS place OR is_pending, contest_id, is_pending, due_at,"
        " (SELECT label FROM players WHERE players.id = coalesce(nullif(opener_id, player_id),"
        "  (SELECT player_id FROM seats AS other"
        "   WHERE other.match_id = seats.match_id AND other.place != seats.place)))"
        " FROM seats JOIN matches ON id = match_id"
        " WHERE player_id = ? AND seats.ended_at IS NULL AND NOT has_resigned"
        " ORDER BY 3 DESC, table_number IS NULL, 5 DESC, due_at IS NULL, is_pending, due_at,"
        " id DESC",
        player_id,
    )
    return [one for one in map(Unfinished._make, rows) if one.game in tx.games]


def open_challenges(tx: Transaction, player_id: int) -> list[tuple[int, str, str]]:
    """The oldest of those to anybody that this player could accept: match, challenger and game."""
    if guests.is_guest(tx, player_id):
        return []
    rows = tx.rows(
        "SELECT match_id, opener_id, label, game FROM seats INDEXED BY seats_for_anybody"
        " CROSS JOIN matches ON matches.id = match_id JOIN players ON players.id = opener_id"
        " WHERE is_pending AND player_id IS NULL AND opener_id != ? AND NOT is_damaged"
        " AND ? NOT IN (SELECT player_id FROM removals WHERE removals.match_id = matches.id)"
        " LIMIT ?",
        *(player_id, player_id, OPEN_CHALLENGES_SHOWN),
    )
    return [
        (match_id, name, game)
        for match_id, opener_id, name, game in rows
        if game in tx.games and opener_id not in contacts.blocked_by(tx, player_id)
    ]


def games_left_today(tx: Transaction, game: Plugin, player_id: int) -> int | None:
    """None where there is no limit. Games on shared dice do not count."""
    most = game.games_a_day(tx.settings)
    if not most:
        return None
    midnight = daily.last_midnight(tx)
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
        f" JOIN players ON players.id = player_id WHERE {_WAITING_SQL} AND NOT is_dropped"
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
        f" AND NOT is_pending AND is_dropped = {IS_CONNECTED_SQL}",
        tx.monotonic - NEGLECTED_SECONDS,
        tx.now,
    )
    return sorted({match_id for (match_id,) in rows})
