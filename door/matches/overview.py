"""What the main menu shows a player. It needs no game's rules, so a door starts quickly."""

from typing import NamedTuple

from door.matches import summaries
from door.matches.summaries import Unfinished
from door.scores import seasons, standings
from door.scores.standings import ScoreTable, Standing
from door.store.transaction import Transaction

_UNTOLD_SQL = "player_id = ? AND is_untold"


class MissedEnding(NamedTuple):
    """A game that ended while the player's line was down."""

    game: str
    score: int
    has_won: bool


class Overview(NamedTuple):
    unfinished: list[Unfinished]
    tables_waiting: dict[str, int]
    leaders: list[Standing]
    missed: MissedEnding | None


def of_player(tx: Transaction, player_id: int) -> Overview:
    missed = tx.row(
        "SELECT game, score, has_won FROM results INDEXED BY results_untold"
        f" JOIN matches ON matches.id = match_id WHERE {_UNTOLD_SQL}",
        player_id,
    )
    first_ladder = next(iter(standings.ladders(tx.games)))
    return Overview(
        summaries.unfinished(tx, player_id),
        summaries.tables_waiting(tx),
        standings.page(tx, ScoreTable(first_ladder, seasons.latest(tx)), 0, 1),
        MissedEnding(*missed) if missed and missed[0] in tx.games else None,
    )


def note_endings_told(tx: Transaction, player_id: int) -> None:
    tx.run(f"UPDATE results SET is_untold = 0 WHERE {_UNTOLD_SQL}", player_id)
