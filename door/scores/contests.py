"""Contests: seasons, the Daily's days, and the sysop's events.

Each is a stretch of time with score tables of its own. Once it has ended, whichever process is
next to run settles it: see `matches/calendar.py`.
"""

import os
from enum import StrEnum
from typing import NamedTuple

from door.core.plugin import Ladder, RankedBy
from door.errors import Refusal
from door.players import guests
from door.scores.standings import ScoreTable
from door.store.transaction import Transaction

# The one table of a day or an event.
OWN_LADDER = Ladder("contest", RankedBy.TOTAL, "", "", "", "")
COLUMNS_SQL = "id, kind, name, began_at, ended_at, is_settled, game, games, options, jackpot, par"


class ContestKind(StrEnum):
    DAY = "day"
    EVENT = "event"
    SEASON = "season"


class Contest(NamedTuple):
    id: int
    kind: str
    name: str
    began_at: float
    ended_at: float
    is_settled: bool
    game: str
    games: int  # On shared dice, for each entrant.
    options: str
    jackpot: int  # What the house pays for one.
    par: int | None

    @property
    def table(self) -> ScoreTable:
        return ScoreTable(OWN_LADDER.name, self.id)

    def is_over(self, now: float) -> bool:
        """Once settled it stays over, whatever the clock is set to."""
        return self.is_settled or self.ended_at <= now


class Entry(NamedTuple):
    games_begun: int
    match_id: int | None  # The latest.
    is_playing: bool


def where(tx: Transaction, condition: str, *values: object) -> list[Contest]:
    rows = tx.rows(f"SELECT {COLUMNS_SQL} FROM contests WHERE {condition}", *values)
    return list(map(Contest._make, rows))


def get(tx: Transaction, contest_id: int) -> Contest:
    return where(tx, "id = ?", contest_id)[0]


def create(tx: Transaction, **columns: object) -> Contest:
    return get(tx, tx.insert("contests", secret=os.urandom(32), **columns))


def due(tx: Transaction) -> list[Contest]:
    """Those to settle. Days come first, as their points count towards a season."""
    condition = "NOT is_settled AND ended_at NOT NULL AND (ended_at <= ? OR +kind = 'season')"
    return where(tx, f"{condition} ORDER BY +kind, ended_at", tx.now)


def entry(tx: Transaction, contest_id: int, player_id: int) -> Entry | None:
    row = tx.row(
        "SELECT games_begun, match_id, phase IS 'playing' FROM entries"
        " LEFT JOIN matches ON id = match_id WHERE player_id = ? AND entries.contest_id = ?",
        *(player_id, contest_id),
    )
    return Entry(*row) if row else None


def enter(tx: Transaction, contest_id: int, player_id: int) -> None:
    guests.require_member(tx, player_id)
    query = "SELECT 1 FROM spent_entries WHERE (contest_id, mark) = (?, ?)"
    if any(tx.row(query, contest_id, mark) for mark in _marks(tx, contest_id, player_id)):
        raise Refusal("You played this before your record was removed, and there is no second try.")
    tx.run(
        "INSERT OR IGNORE INTO entries (contest_id, player_id) VALUES (?, ?)", contest_id, player_id
    )


def entrants(tx: Transaction, contest_id: int) -> int:
    return int(tx.value("SELECT entrants FROM contests WHERE id = ?", contest_id))


def keep_entries_spent(tx: Transaction, player_id: int) -> None:
    """For a player who is about to be forgotten. The marks go when the contest is over."""
    for (contest_id,) in tx.rows(
        "SELECT id FROM entries JOIN contests ON id = contest_id"
        " WHERE player_id = ? AND games_begun AND NOT is_settled",
        player_id,
    ):
        for mark in _marks(tx, contest_id, player_id):
            tx.run("INSERT OR IGNORE INTO spent_entries VALUES (?, ?)", contest_id, mark)


def _marks(tx: Transaction, contest_id: int, player_id: int) -> list[bytes]:
    """One for each of the player's ways in. No name can be read from it."""
    import hmac

    secret = tx.value("SELECT secret FROM contests WHERE id = ?", contest_id)
    query = "SELECT kind, board, user_number, login FROM players WHERE id = ? OR merged_into = ?"
    ways_in = tx.rows(query, player_id, player_id)
    return [hmac.digest(secret, "\n".join(way).encode(), "sha256") for way in ways_in]
