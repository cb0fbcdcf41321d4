"""The Hall of Fame. Champions are read from the tables, so striking a score mends it."""

from typing import NamedTuple

from door.core.plugin import Ladder, RankedBy
from door.scores import contests, daily, standings
from door.scores.contests import Contest, ContestKind
from door.scores.standings import ScoreTable
from door.store.transaction import Transaction


class Title(NamedTuple):
    contest: str
    of: str  # The ladder, or an event's game.
    player_id: int | None  # None for a league's board.
    name: str
    score: int
    unit: str


class BigWin(NamedTuple):
    player_id: int | None  # None for one who has been forgotten.
    name: str
    points: int
    won_at: float


def titles(tx: Transaction, most_contests: int = -1) -> list[Title]:
    """The latest first."""
    ended = contests.where(
        tx,
        "kind IN ('season', 'event') AND NOT is_cancelled AND (is_settled OR kind = 'season')"
        " AND ended_at NOT NULL ORDER BY ended_at DESC, id DESC LIMIT ?",
        most_contests,
    )
    return [title for contest in ended for title in titles_of(tx, contest)]


def titles_of(tx: Transaction, contest: Contest) -> list[Title]:
    ladders = [*standings.ladders(tx.games).values(), daily.SEASON_LADDER]
    if contest.kind == ContestKind.EVENT:
        game = tx.games.get(contest.game)
        ladders = [contests.OWN_LADDER._replace(title=game.title if game else contest.game)]
    found = [
        Title(contest.name, ladder.title, first.player_id, first.name, first.score, _unit(ladder))
        for ladder in ladders
        for first in standings.page(tx, ScoreTable(ladder.name, contest.id), 0, 1)
        if _deserves(ladder, first)
    ]
    board, score = tx.row(
        "SELECT top_board, top_board_score FROM contests WHERE id = ?", contest.id
    )
    return found + [Title(contest.name, "Boards", None, board, score, "points")] * bool(board)


def biggest_wins(tx: Transaction, most: int) -> list[BigWin]:
    rows = tx.rows(
        "SELECT CASE WHEN NOT is_gone THEN player_id END, label, -points, made_at FROM ledger"
        " CROSS JOIN players ON players.id = player_id"
        " WHERE ledger.kind = 'won' AND (is_gone OR NOT is_banned) AND guest_of IS NULL"
        " ORDER BY points, ledger.id LIMIT ?",
        most,
    )
    return [BigWin(*row) for row in rows]


def _deserves(ladder: Ladder, leader: standings.Standing) -> bool:
    if ladder.ranked_by is RankedBy.TOTAL:
        return leader.score > 0
    return ladder.ranked_by is RankedBy.BEST_GAME or (leader.wins > 0 and not leader.is_provisional)


def _unit(ladder: Ladder) -> str:
    return RankedBy.BEST_GAME if ladder.ranked_by is RankedBy.TOTAL else ladder.ranked_by
