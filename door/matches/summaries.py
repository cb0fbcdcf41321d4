"""Questions about matches that need no game's rules. Every door asks them as it starts."""

from typing import NamedTuple

from door.players import contacts, guests
from door.plugin import Plugin
from door.scores import calendar, contests, news, standings
from door.scores.calendar import Wait
from door.store.transaction import Transaction

# A table's own callers act on its deadline at once, so a table this overdue has no callers.
NEGLECTED_SECONDS = 2.0
PAUSE_SECONDS = 300  # How long a table waits when all its callers have dropped.
LEAP_SECONDS = 3600  # No table waits this long by the calendar, unless the date has been changed.
UNJUDGED_SECONDS = 60  # After this, any process may judge a finished game's moves.
OPEN_CHALLENGES_SHOWN = 10
# This ignores leases, because a file that stays locked makes everybody's lease lapse at once.
IS_CONNECTED_SQL = "EXISTS (SELECT 1 FROM calls WHERE calls.player_id = seats.player_id)"
_WAIT_SQL = "waiting_since, waiting_day, due_at - waiting_since"
# For `notices`. Each takes a player.
UNTOLD_RESULTS_SQL = (
    "FROM results INDEXED BY results_untold WHERE player_id = ?1 AND is_untold"
    " AND set_aside IS NOT 'own opponent'"
)
UNTOLD_NEWS_SQL = (
    "FROM news INDEXED BY news_untold WHERE player_id = ?1 AND is_untold AND (kind != 'paired'"
    " OR EXISTS (SELECT 1 FROM matches WHERE id = match_id AND ended_at IS NULL))"
)
UNTOLD_ENTRIES_SQL = (
    "FROM entries INDEXED BY entries_untold CROSS JOIN contests ON contests.id = contest_id"
    " WHERE player_id = ?1 AND is_untold AND is_closed AND NOT is_cancelled"
)
# For `talk`. It takes a reader, and whether players may leave each other notes.
UNREAD_NOTES_SQL = (
    "FROM remarks INDEXED BY remarks_unread LEFT JOIN players ON players.id = player_id"
    " WHERE is_unread AND to_id IS ?1 AND (player_id IS NULL OR NOT (is_banned OR is_gone)"
    "  AND (?2 OR to_id IS NULL)"
    "  AND player_id NOT IN (SELECT blocked_id FROM blocks WHERE blocks.player_id = ?1))"
    " ORDER BY remarks.id"
)
_WAITING_SQL = "table_number NOT NULL AND phase = 'waiting' AND NOT is_private"


class Unfinished(NamedTuple):
    match_id: int
    game: str
    is_at_table: bool
    pace: str
    is_own_move: bool
    is_pending: bool  # An invitation or a challenge that the player has yet to answer.
    other: str | None  # The opener, to one who is asked; else an opponent.
    is_left: bool  # By choice, and not by a dropped line.
    due_at: float | None = None  # Only for a game by post.

    @property
    def is_by_post(self) -> bool:
        return self.pace == "by post" or self.is_cup

    @property
    def is_cup(self) -> bool:
        return self.pace == "cup"

    @property
    def is_in_contest(self) -> bool:
        return self.pace == "contest"

    @property
    def was_left_off(self) -> bool:
        """It waits for nobody else, and can be taken up where it stands."""
        return not (self.is_by_post or self.is_pending)


def unfinished(tx: Transaction, player_id: int) -> list[Unfinished]:
    """A seat at a table first, then games that wait for this player, the most pressing first."""
    rows = tx.rows(
        "SELECT id, game, table_number NOT NULL AND NOT is_pending, pace,"
        " to_move IS place OR is_pending, is_pending,"
        " (SELECT label FROM players WHERE players.id = coalesce(nullif(opener_id, player_id),"
        "  (SELECT player_id FROM seats AS other"
        "   WHERE other.match_id = seats.match_id AND other.place != seats.place))), is_left,"
        f" {_WAIT_SQL} FROM seats JOIN matches ON id = match_id WHERE player_id = ?"
        " AND seats.ended_at IS NULL AND NOT has_resigned AND phase != 'lapsed'"
        " ORDER BY 3 DESC, table_number IS NULL, 5 DESC, waiting_since IS NULL, is_pending,"
        " CASE WHEN waiting_since THEN due_at END, id DESC",
        player_id,
    )
    found = []
    for match_id, game, *details, since, after_day, seconds in rows:
        if game in tx.games:
            due_at = None if since is None else calendar.due(tx, Wait(since, after_day, seconds))
            found.append(Unfinished._make([match_id, game, *details, due_at]))
    return found


def open_challenges(tx: Transaction, player_id: int) -> list[tuple[int, str, str]]:
    """The oldest challenges to anybody that this player could accept: match, challenger, game."""
    if guests.is_guest(tx, player_id):
        return []
    rows = tx.rows(
        "SELECT match_id, opener_id, label, game FROM seats INDEXED BY seats_for_anybody"
        " CROSS JOIN matches ON matches.id = match_id JOIN players ON players.id = opener_id"
        " WHERE is_pending AND player_id IS NULL AND opener_id != ? AND NOT is_damaged"
        " AND phase != 'lapsed'"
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
    """None where there is no limit. A Daily's or an event's games do not count."""
    most = game.games_a_day(tx.settings)
    if not most:
        return None
    midnight = calendar.last_midnight(tx)
    begun = tx.value(
        "SELECT count(*) FROM seats JOIN matches ON id = match_id WHERE player_id = ?"
        " AND seats.ended_at >= ? AND began_at BETWEEN ? AND ? AND game = ?"
        " AND contest_id IS NULL",
        *(player_id, midnight, midnight, tx.now, game.name),
    )
    return max(0, most - int(begun))


def tables_waiting(tx: Transaction) -> dict[str, int]:
    """How many public tables are waiting for players, by game."""
    return dict(tx.rows(f"SELECT game, count(*) FROM matches WHERE {_WAITING_SQL} GROUP BY game"))


def invitations(tx: Transaction) -> list[tuple[int, str, str]]:
    """The newest table that is waiting, if any is: its match, somebody at it, and its game."""
    rows = tx.rows(
        "SELECT match_id, label, game FROM matches CROSS JOIN seats ON match_id = matches.id"
        f" JOIN players ON players.id = player_id WHERE {_WAITING_SQL} AND NOT is_dropped"
        " AND NOT is_pending ORDER BY +match_id DESC LIMIT 1"
    )
    return [(one, host, tx.games[game].title) for one, host, game in rows if game in tx.games]


def on_the_clock(tx: Transaction) -> list[int]:
    return [match_id for (match_id,) in tx.rows("SELECT id FROM matches WHERE due NOT NULL")]


def neglected(tx: Transaction) -> list[int]:
    """Matches that are overdue, or that do not yet know of a caller's coming or going."""
    rows = tx.rows(
        "SELECT id, game FROM matches WHERE due < ?"
        " UNION ALL SELECT id, game FROM matches WHERE table_number NOT NULL"
        " AND +due_at NOT BETWEEN ? AND ?"
        " UNION ALL SELECT id, game FROM matches CROSS JOIN seats ON match_id = id"
        " WHERE table_number NOT NULL AND player_id NOT NULL AND NOT has_resigned"
        f" AND NOT is_pending AND is_dropped = {IS_CONNECTED_SQL}",
        *(tx.monotonic - NEGLECTED_SECONDS, tx.now, tx.now + LEAP_SECONDS),
    )
    return sorted({match_id for match_id, game in rows if game in tx.games} | {*late_by_post(tx)})


def late_by_post(tx: Transaction) -> list[int]:
    # A wait that a wrong clock began in the future may be due all the same.
    waits = tx.rows(
        f"SELECT id, game, {_WAIT_SQL} FROM matches WHERE due_at <= ?1 AND +waiting_since NOT NULL"
        " UNION ALL"
        f" SELECT id, game, {_WAIT_SQL} FROM matches WHERE due_at NOT NULL AND waiting_since > ?1",
        tx.now,
    )
    return [
        match_id
        for match_id, game, *wait in waits
        if game in tx.games and calendar.due(tx, Wait(*wait)) <= tx.now
    ]


def lapsed_too_soon(tx: Transaction, most: int) -> list[int]:
    """Matches whose time ran out, and which the clock now says is still running."""
    rows = tx.rows(
        "SELECT id FROM matches WHERE lapsed_at > ?1 AND +waiting_since <= ?1 UNION ALL"
        " SELECT match_id FROM late_visits WHERE due_at > ?1 AND waiting_since <= ?1 LIMIT ?2",
        *(tx.now, most),
    )
    return sorted({match_id for (match_id,) in rows})


def is_out_of_date(tx: Transaction) -> bool:
    """Whether anything is past its date, or was ended early by a wrong clock."""
    repeats = "SELECT 1 FROM event_series WHERE ?1 < settled_from OR ?1 >= settled_to"
    return bool(
        contests.out_of_step(tx, 1)
        or lapsed_too_soon(tx, 1)
        or tx.row(repeats, tx.now)
        or news.is_message_unannounced(tx)
    )


def has_notices(tx: Transaction, player_id: int) -> bool:
    kinds = (UNTOLD_RESULTS_SQL, UNTOLD_NEWS_SQL, UNTOLD_ENTRIES_SQL)
    return bool(tx.row(" UNION ALL ".join(f"SELECT 1 {kind}" for kind in kinds), player_id))


def note_writers(tx: Transaction, player_id: int | None) -> list[str]:
    """Who wrote the unread notes for a player; or with no player, those for the sysop."""
    rows = tx.rows(
        f"SELECT coalesce(label, 'the sysop') {UNREAD_NOTES_SQL}", player_id, tx.settings.notes
    )
    return list(dict.fromkeys(name for (name,) in rows))


def is_in_the_cup(tx: Transaction, player_id: int) -> bool:
    query = "SELECT 1 FROM cup_members WHERE player_id = ? AND lost_match_id IS NULL"
    return bool(tx.row(query, player_id))


def is_counting(tx: Transaction) -> bool:
    query = (
        "SELECT 1 FROM score_tables WHERE is_behind UNION ALL SELECT 1 FROM players"
        " WHERE has_games_to_move"
    )
    return bool(tx.row(query))


def unjudged(
    tx: Transaction, player_id: int | None, process_id: str, most: int
) -> list[tuple[int, int, int]]:
    """Results whose moves are still to be judged, each with its match and its player.

    With no player given, they are those of the process's own callers, and any left too long.
    """
    whose = "+player_id = ?"
    values: tuple[object, ...] = (player_id,)
    if player_id is None:
        whose = (
            "(abs(? - ended_at) > ? OR +player_id IN (SELECT player_id FROM calls"
            " WHERE process_id = ?))"
        )
        values = (tx.now, UNJUDGED_SECONDS, process_id)
    ladders = list(standings.every_ladder(tx.games))
    return tx.rows(
        "SELECT id, match_id, player_id FROM results INDEXED BY results_unjudged"
        f" WHERE choices IS NULL AND {whose} AND ladder IN ({', '.join('?' * len(ladders))})"
        " LIMIT ?",
        *(*values, *ladders, most),
    )


def complaints_waiting(tx: Transaction) -> int:
    return int(tx.value("SELECT count(*) FROM complaints"))
