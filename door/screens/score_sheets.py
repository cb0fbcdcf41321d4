"""The high-score files as sheets."""

import time

from door.screens.sheet import Column, Sheet
from door.screens.theme import faint, strong, value
from door.store.standings import Ladder, Standing

COLUMNS = (
    Column("Rank", 6, is_number=True),
    Column("Player", 28, strong),
    Column("Score", 7, value, is_number=True),
    Column("Games", 6, is_number=True),
    Column("Date", 10, faint),
)


def score_sheet(ladder: Ladder, rows: list[Standing], player_id: int | None = None) -> Sheet:
    ids = [row.player_id for row in rows]
    return Sheet(
        "High scores",
        "Groan: each player's best game",
        COLUMNS,
        [
            (r.rank, r.name, r.score, r.games, time.strftime("%F", time.localtime(r.scored_at)))
            for r in rows
        ],
        "Nobody has finished a game yet. The top place is free.",
        ids.index(player_id) if player_id in ids else None,
    )
