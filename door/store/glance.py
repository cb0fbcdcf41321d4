"""What the main menu shows of a player. It needs neither game's rules, so a door starts quickly."""

from typing import NamedTuple

from door.scores import seasons, standings
from door.scores.standings import Ladder, ScoreTable, Standing
from door.store.transaction import Transaction
from door.store.zilch import seats

_UNTOLD_SQL = "player_id = ? AND is_untold"


class MissedEnding(NamedTuple):
    """A game of Zilch that ended while the player's line was down."""

    score: int
    has_won: bool


class Glance(NamedTuple):
    has_groan: bool
    has_seat: bool
    tables_waiting: int
    leaders: list[Standing]
    missed: MissedEnding | None


def glance(tx: Transaction, player_id: int) -> Glance:
    missed = tx.row(f"SELECT score, has_won FROM zilch_results WHERE {_UNTOLD_SQL}", player_id)
    return Glance(
        bool(tx.row("SELECT 1 FROM groan_in_play WHERE player_id = ?", player_id)),
        seats.table_of(tx, player_id) is not None,
        seats.count_waiting(tx),
        standings.page(tx, ScoreTable(Ladder.GROAN, seasons.latest(tx)), 0, 1),
        missed and MissedEnding(*missed),
    )


def note_ending_told(tx: Transaction, player_id: int) -> None:
    tx.run(f"UPDATE zilch_results SET is_untold = 0 WHERE {_UNTOLD_SQL}", player_id)
