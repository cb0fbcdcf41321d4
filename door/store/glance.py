"""What the main menu shows of a player. It needs neither game's rules, so a door starts quickly."""

from typing import NamedTuple

from door.store import seasons, standings
from door.store.standings import File, Ladder, Standing
from door.store.transaction import Transaction
from door.store.zilch import seats


class Glance(NamedTuple):
    has_groan: bool
    has_seat: bool
    tables_waiting: int
    leaders: list[Standing]


def glance(tx: Transaction, player_id: int) -> Glance:
    return Glance(
        bool(tx.row("SELECT 1 FROM groan_in_play WHERE player_id = ?", player_id)),
        seats.table_of(tx, player_id) is not None,
        seats.count_waiting(tx),
        standings.page(tx, File(Ladder.GROAN, seasons.latest(tx)), 0, 1),
    )
