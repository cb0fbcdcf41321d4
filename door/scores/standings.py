"""The score tables: writing a player's line, and reading ranks.

Triggers keep count of how many players have each score. So a rank is a sum over the scores above
it, and costs about the same however many players there are.
"""

import math
import os
from collections.abc import Sequence
from typing import NamedTuple

from door.plugin import Games, Ladder, RankedBy
from door.store.transaction import Transaction

TOPIC = "standings"
ALL_TIME = 0
PROVISIONAL = 100_000  # Such a rating, or an event half played, ranks as if this much lower.
DAILY_TITLE = "Daily"

OWN_LADDER = Ladder("contest", RankedBy.TOTAL, "", "", "", "")  # A day's one table, or an event's.
DAILY_LADDER = Ladder(
    "daily", RankedBy.TOTAL, DAILY_TITLE, "points from each day", "D", DAILY_TITLE
)
CUP_LADDER = Ladder("cup", RankedBy.TOTAL, "Cup", "points from each game", "U", "Cup")


class ScoreTable(NamedTuple):
    """One ladder in one contest."""

    ladder: str
    contest_id: int


class TableLine(NamedTuple):
    """What a table has counted for one player."""

    score: int = 0
    games: int = 0
    wins: int = 0
    master_wins: int = 0
    mu: float = 0  # This and the next are for a rating.
    sigma: float = 0
    par: int = 0  # Of all those games together.
    best_turn: int = 0
    coached: bool = False
    is_provisional: bool = False
    reached: int = 0  # Of two equal scores, the lower is listed first.
    scored_at: float = 0

    @property
    def ranking(self) -> int:
        return self.score - self.par - PROVISIONAL * self.is_provisional


class Standing(NamedTuple):
    rank: int  # In a table of totals, equal scores share one.
    row: int  # From 1.
    player_id: int
    name: str
    score: int
    scored_at: float
    games: int
    wins: int
    best_turn: int
    coached: bool
    master_wins: int
    is_provisional: bool
    par: int

    @property
    def margin(self) -> int:
        return self.score - self.par


LINE_SQL = ", ".join(TableLine._fields)
LISTED_SQL = "standings WHERE table_id = ? AND is_listed = 1"

_SELECT = (
    "SELECT player_id, (SELECT label FROM players WHERE id = player_id), score, scored_at, games,"
    " wins, best_turn, coached, master_wins, is_provisional, par"
)
_COUNTS = "rank_counts WHERE table_id = ?"
_PUT = (
    f"INSERT INTO standings (table_id, player_id, is_listed, league_tag, ranking, {LINE_SQL})"
    " SELECT ?, id, NOT (is_banned OR is_gone OR guest_of NOT NULL),"
    f" CASE kind WHEN 'league' THEN board ELSE '' END, ?{', ?' * len(TableLine._fields)}"
    " FROM players WHERE id = ? ON CONFLICT (table_id, player_id) DO UPDATE"
    f" SET (ranking, {LINE_SQL})"
    f" = (excluded.ranking, {', '.join(f'excluded.{name}' for name in TableLine._fields)})"
)


def ladders(games: Games) -> dict[str, Ladder]:
    """The games' own ladders, without those of the Daily, the Cup and contests."""
    return {ladder.name: ladder for game in games.values() for ladder in game.ladders}


def seasonal_ladders(games: Games) -> dict[str, Ladder]:
    return ladders(games) | {ladder.name: ladder for ladder in (DAILY_LADDER, CUP_LADDER)}


def every_ladder(games: Games) -> dict[str, Ladder]:
    return seasonal_ladders(games) | {OWN_LADDER.name: OWN_LADDER}


def titled_ladders(games: Games, *, has_daily: bool) -> list[tuple[str, Ladder]]:
    """Those that players are shown, each with the title of what is played for it."""
    others = (DAILY_LADDER, CUP_LADDER) if has_daily else (CUP_LADDER,)
    own = [(game.title, ladder) for game in games.values() for ladder in game.ladders]
    return own + [(ladder.title, ladder) for ladder in others]


def table_topic(table: ScoreTable) -> str:
    return f"table {table.ladder} {table.contest_id}"


def announce_change(tx: Transaction) -> None:
    """Names the process, as it is the one to rewrite the bulletins."""
    tx.broadcast(TOPIC, os.getpid())


def live_id(tx: Transaction, table: ScoreTable) -> int:
    """The id of the count that readers see, or 0 for a table in which nothing has been counted."""
    query = "SELECT id FROM score_tables WHERE (ladder, contest_id, state) = (?, ?, 'live')"
    return tx.value(query, *table) or 0


def line_of(tx: Transaction, table_id: int, player_id: int) -> TableLine | None:
    query = f"SELECT {LINE_SQL} FROM standings WHERE (table_id, player_id) = (?, ?)"
    row = tx.row(query, table_id, player_id)
    return TableLine._make(row) if row else None


def put(tx: Transaction, table_id: int, player_id: int, line: TableLine) -> None:
    tx.run(_PUT, table_id, line.ranking, *line, player_id)


def leader(tx: Transaction, table_id: int) -> int | None:
    query = f"SELECT player_id FROM {LISTED_SQL} ORDER BY ranking DESC, reached LIMIT 1"
    player_id: int | None = tx.value(query, table_id)
    return player_id


def size(tx: Transaction, table: ScoreTable) -> int:
    return tx.value(f"SELECT sum(players) FROM {_COUNTS}", live_id(tx, table)) or 0


def average_par(tx: Transaction, table: ScoreTable) -> int:
    return round(tx.value(f"SELECT avg(par) FROM {LISTED_SQL}", live_id(tx, table)) or 0)


def page(tx: Transaction, table: ScoreTable, start: int = 0, most: int = -1) -> list[Standing]:
    """The standings from the one after the first `start`."""
    table_id = live_id(tx, table)
    ranking, ties_skipped = _ranking_at(tx, table_id, start)
    # The inner query steps over ties in the index alone; "+" keeps the outer one off that index.
    rows = tx.rows(
        f"{_SELECT}, ranking FROM standings WHERE table_id = ? AND player_id IN (SELECT player_id"
        f" FROM {LISTED_SQL} AND ranking <= ? ORDER BY ranking DESC, reached, player_id"
        " LIMIT ? OFFSET ?) ORDER BY +ranking DESC, reached, player_id",
        *(table_id, table_id, ranking, most, ties_skipped),
    )
    shared = {ranking: start + 1 - ties_skipped} if _shares_places(tx, table) else None
    return [
        Standing(row if shared is None else shared.setdefault(ranking, row), row, *figures)
        for row, (*figures, ranking) in enumerate(rows, start + 1)
    ]


def _shares_places(tx: Transaction, table: ScoreTable) -> bool:
    if table.ladder not in (OWN_LADDER.name, DAILY_LADDER.name, CUP_LADDER.name):
        return False
    return bool(tx.value("SELECT shares_places FROM contests WHERE id = ?", table.contest_id) != 0)


def _ranking_at(tx: Transaction, table_id: int, index: int) -> tuple[int, int]:
    """The ranking in that row, and how many rows above it have the same. It is found by halves."""
    low, high = (
        tx.value(f"SELECT {end}(ranking) FROM {_COUNTS}", table_id) or 0 for end in ("min", "max")
    )
    while low < high:
        middle = (low + high) // 2
        if (above := _players_between(tx, table_id, middle, high)) > index:
            low = middle + 1
        else:
            high, index = middle, index - above
    return high, index


def _players_between(tx: Transaction, table_id: int, above: int, up_to: float) -> int:
    query = f"SELECT sum(players) FROM {_COUNTS} AND ranking > ? AND ranking <= ?"
    return tx.value(query, table_id, above, up_to) or 0


def of_player(tx: Transaction, table: ScoreTable, player_id: int) -> Standing | None:
    return next(iter(of_players(tx, table, [player_id])), None)


def of_players(tx: Transaction, table: ScoreTable, player_ids: Sequence[int]) -> list[Standing]:
    """These players' standings, the best first. Each rank is counted on from the one before."""
    table_id, shares_places = live_id(tx, table), _shares_places(tx, table)
    found = []
    higher, last_ranking = 0, math.inf  # How many players rank above the last ranking seen.
    earlier, last_tie = 0, (0, 0)  # How many with that same ranking are listed first.
    for *figures, ranking, reached in tx.rows(
        f"{_SELECT}, ranking, reached FROM standings WHERE table_id = ? AND +is_listed"
        f" AND player_id IN ({', '.join('?' * len(player_ids))})"
        " ORDER BY +ranking DESC, reached, player_id",
        *(table_id, *player_ids),
    ):
        if ranking != last_ranking:
            higher += _players_between(tx, table_id, ranking, last_ranking)
            last_ranking, earlier, last_tie = ranking, 0, (0, 0)
        earlier += tx.value(
            f"SELECT count(*) FROM {LISTED_SQL} AND ranking = ?"
            " AND (reached, player_id) >= (?, ?) AND (reached, player_id) < (?, ?)",
            *(table_id, ranking, *last_tie, reached, figures[0]),
        )
        last_tie = reached, figures[0]
        row = higher + earlier + 1
        found.append(Standing(higher + 1 if shares_places else row, row, *figures))
    return found


def just_above(tx: Transaction, table: ScoreTable, standing: Standing) -> Standing | None:
    """Whom the player must pass next, in a table where no rank is shared."""
    table_id = live_id(tx, table)
    own = line_of(tx, table_id, standing.player_id)
    if own is None or standing.row == 1:
        return None
    row = tx.row(
        f"{_SELECT} FROM {LISTED_SQL} AND ranking = ? AND (reached, player_id) < (?, ?)"
        " ORDER BY reached DESC, player_id DESC LIMIT 1",
        *(table_id, own.ranking, own.reached, standing.player_id),
    ) or tx.row(
        f"{_SELECT} FROM {LISTED_SQL} AND ranking > ?"
        " ORDER BY ranking, reached DESC, player_id DESC LIMIT 1",
        *(table_id, own.ranking),
    )
    return Standing(standing.row - 1, standing.row - 1, *row)


def excerpt(
    tx: Transaction, table: ScoreTable, start: int, most: int, player_id: int
) -> tuple[list[Standing], int, Standing | None]:
    """A page, the table's size, and one player's line."""
    return page(tx, table, start, most), size(tx, table), of_player(tx, table, player_id)


def ranked(ladder: Ladder, rows: list[Standing]) -> list[Standing]:
    """A table of wins leaves out those who have none."""
    return [row for row in rows if row.wins] if ladder.ranked_by is RankedBy.WINS else rows
