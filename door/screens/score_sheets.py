"""The high-score files as sheets, for the screen, the bulletins and the sysop's terminal."""

from collections.abc import Callable, Sequence
from datetime import tzinfo
from typing import NamedTuple

from door.plugin import Ladder, Plugin, RankedBy
from door.scores.calendar import day_of
from door.scores.contests import Contest, ContestKind
from door.scores.honours import MARGIN, BigWin, Title
from door.scores.league import SCORES_COUNTED, BoardStanding
from door.scores.standings import CUP_LADDER, Standing
from door.screens import margins
from door.screens.screen import player_keys
from door.view.nodes import Column, Sheet
from door.view.text import Role

HALL_OF_FAME = "Hall of Fame"
_MARKS = {"c": "coached", "?": "provisional"}
_RANK = Column("Rank", 6, is_number=True, is_pinned=True)
_PLAYER = Column("Player", 28, Role.NAME, is_pinned=True)
_SCORE = Column("Score", 7, Role.VALUE, is_number=True)
_GAMES = Column("Games", 6, is_number=True)
_BEST_TURN = Column("Best turn", 9, is_number=True)
_MARGIN = Column("Margin", 10, Role.VALUE, is_number=True, is_pinned=True)
_AGAINST_PAR = (Column("Score", 5, is_number=True), Column("Coach", 5, is_number=True))
_ENTRANT = _PLAYER._replace(size=24, least=12)
_MARK = Column("", 1, is_pinned=True)


class ScoreColumns(NamedTuple):
    columns: tuple[Column, ...]
    cells: Callable[[Standing, tzinfo], tuple[object, ...]]


COLUMNS = {
    RankedBy.BEST_GAME: ScoreColumns(
        (_SCORE, _GAMES, Column("Date", 10)),
        lambda row, zone: (row.score, row.games, day_of(row.scored_at, zone)),
    ),
    RankedBy.RATING: ScoreColumns(
        (
            Column("Rating", 6, Role.VALUE, is_number=True),
            Column("Wins", 5, is_number=True),
            _GAMES,
            _BEST_TURN,
        ),
        lambda row, zone: (row.score, row.wins, row.games, row.best_turn),
    ),
    RankedBy.TOTAL: ScoreColumns(
        (
            Column("Points", 7, Role.VALUE, is_number=True),
            Column("Days", 5, is_number=True),
            Column("Won", 5, is_number=True),
        ),
        lambda row, zone: (row.score, row.games, row.wins),
    ),
    RankedBy.WINS: ScoreColumns(
        (
            Column("Wins", 7, Role.VALUE, is_number=True),
            Column("Master", 6, Role.VALUE, is_number=True),
            _GAMES,
            _BEST_TURN,
        ),
        lambda row, zone: (row.wins, row.master_wins, row.games, row.best_turn),
    ),
}
_CUP_COLUMNS = COLUMNS[RankedBy.TOTAL]._replace(
    columns=(
        Column("Points", 7, Role.VALUE, is_number=True),
        _GAMES,
        Column("Won", 5, is_number=True),
    )
)
_IF_EMPTY = {
    RankedBy.BEST_GAME: "Nobody has finished a game yet. The top place is free.",
    RankedBy.RATING: "No rated game has been finished yet. The top place is free.",
    RankedBy.WINS: "Nobody has beaten the computers yet. The top place is free.",
    RankedBy.TOTAL: "No points yet. Each day's are given when it ends.",
}


def score_sheet(
    game: str,
    ladder: Ladder,
    season_name: str,
    rows: list[Standing],
    zone: tzinfo,
    player_id: int | None = None,
) -> Sheet:
    layout, if_empty = COLUMNS[ladder.ranked_by], _IF_EMPTY[ladder.ranked_by]
    if ladder is CUP_LADDER:
        layout, if_empty = _CUP_COLUMNS, "No Cup game has been finished yet. The top place is free."
    ids = [row.player_id for row in rows]
    meanings = [f"{mark} = {_MARKS[mark]}" for mark in sorted({*map(_mark, rows)} - {""})]
    legend = f" ({', '.join(meanings)})" if meanings else ""
    return Sheet(
        "High scores",
        f"{game}: {ladder.description}, {season_name}{legend}",
        (_RANK, _PLAYER, *layout.columns, _MARK),
        [(row.rank, row.name, *layout.cells(row, zone), _mark(row)) for row in rows],
        if_empty,
        ids.index(player_id) if player_id in ids else None,
        player_keys(ids),
        "Card",
    )


def _mark(row: Standing) -> str:
    return "?" if row.is_provisional else "c" if row.coached else ""


def contest_sheet(
    contest: Contest, rows: Sequence[Standing], player_id: int | None = None
) -> Sheet:
    if contest.kind == ContestKind.DAY:
        sheet = day_sheet(contest.name, rows)
    else:
        sheet = _event_sheet(contest, rows)
    ids = [row.player_id for row in rows]
    marked_row = ids.index(player_id) if player_id in ids else None
    return sheet._replace(marked_row=marked_row, keys=player_keys(ids), opens="Card")


def _event_sheet(event: Contest, rows: Sequence[Standing]) -> Sheet:
    columns: tuple[Column, ...] = (_RANK, _PLAYER, _SCORE, _GAMES)
    cells: list[tuple[object, ...]] = [(row.rank, row.name, row.score, row.games) for row in rows]
    if event.has_par:
        columns = (
            _RANK._replace(size=4),
            _ENTRANT,
            _MARGIN,
            _GAMES._replace(size=5),
            *_AGAINST_PAR,
        )
        cells = [
            (row.rank, row.name, margins.briefly(row.margin), row.games, row.score, row.par)
            for row in rows
        ]
    is_uneven = any(row.is_provisional for row in rows)
    subtitle = event.name
    if is_uneven:
        subtitle = f"{event.name}: those who have played all {event.games} games come first"
    return Sheet(event.name, subtitle, columns, cells, "No scores yet.")


def day_sheet(day: str, rows: Sequence[Standing]) -> Sheet:
    return Sheet(
        "The Daily",
        f"The Daily, {day}: against the coach on the same dice",
        (_RANK._replace(size=4), _ENTRANT, _MARGIN, *_AGAINST_PAR),
        [(row.rank, row.name, margins.briefly(row.margin), row.score, row.par) for row in rows],
        "Nobody has finished it.",
    )


def boards_sheet(game: Plugin, season_name: str, rows: Sequence[BoardStanding]) -> Sheet:
    return Sheet(
        "High scores",
        f"Boards: their {SCORES_COUNTED} best {game.title} players together, {season_name}",
        (
            _RANK,
            Column("Board", 22, Role.NAME, is_pinned=True),
            Column("Score", 7, Role.VALUE, is_number=True),
            Column("Led by", 26),
        ),
        rows,
        "No league board has finished a game yet.",
    )


def champions_sheet(titles: Sequence[Title]) -> Sheet:
    columns = (
        Column("Season", 9, least=9),
        Column("Game", 10),
        Column("Champion", 28, Role.NAME, is_pinned=True),
        Column("With", 7, Role.VALUE, is_number=True),
        Column("", 6),
    )
    rows = [
        (
            one.contest,
            one.of,
            one.name,
            f"{one.score:+}" if one.unit == MARGIN else one.score,
            one.unit,
        )
        for one in titles
    ]
    return Sheet(
        HALL_OF_FAME,
        "The champions of seasons and events",
        columns,
        rows,
        "No season has ended yet.",
        keys=player_keys(one.player_id for one in titles),
        opens="Card",
    )


def wins_sheet(wins: Sequence[BigWin], zone: tzinfo) -> Sheet:
    columns = (
        Column("Rank", 6, is_number=True),
        Column("Player", 33, Role.NAME, is_pinned=True),
        Column("Jackpot won", 13, Role.VALUE, is_number=True),
        Column("Date", 10),
    )
    rows = [
        (rank, win.name, win.points, day_of(win.won_at, zone)) for rank, win in enumerate(wins, 1)
    ]
    sheet = Sheet(HALL_OF_FAME, "The biggest wins", columns, rows, "Nobody has won the pot yet.")
    return sheet._replace(keys=player_keys(win.player_id for win in wins), opens="Card")
