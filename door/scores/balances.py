"""Opening balances: what release 1.1's tables held that its games cannot reproduce.

That release changed its tables in place, so after a merge, a strike or a ban they no longer follow
from the games. At the upgrade each line is held against a fresh count, and any difference is kept.
Every later count adds it in, so the tables read as they did, and an old game can still be voided.

A day of the Daily keeps the points that it gave, and a season its top board, for as long as the
field is as it was at the upgrade. Once the sysop changes it, they are worked out afresh.
"""

from door.scores import record, standings
from door.scores.ratings import GAMES_TO_ESTABLISH, rating
from door.scores.standings import DAILY_LADDER, LINE_SQL, ScoreTable, TableLine
from door.store.transaction import Transaction

_ADDED = TableLine._fields.index("best_turn")  # The fields before it add up; the rest replace.
_GAMES = TableLine._fields.index("games")
_PROVISIONAL = TableLine._fields.index("is_provisional")
AT_A_TIME = 100
_ROUNDING = 1e-9


def bring_in(tx: Transaction, table: ScoreTable, table_id: int, start: int) -> int | None:
    """Add some of a table's balances to a count. Returns where to start next, if there are more."""
    rows = tx.rows(
        f"SELECT rowid, player_id, had_line, {LINE_SQL} FROM opening_balances"
        " WHERE (ladder, contest_id) = (?, ?) AND rowid >= ? ORDER BY rowid LIMIT ?",
        *(*table, start, AT_A_TIME + 1),
    )
    for _, player_id, had_line, *balance in rows[:AT_A_TIME]:
        counted = standings.line_of(tx, table_id, player_id)
        if had_line and counted is None:  # Every game that it was for has left the record.
            continue
        if balance[_GAMES] > 0 and _was_for_a_void_game(tx, table, player_id):
            continue
        line = TableLine._make(
            own + given if at < _ADDED else own if given is None else given
            for at, (own, given) in enumerate(zip(counted or TableLine(), balance, strict=True))
        )
        if line.sigma > 0 and balance[_PROVISIONAL] is None:
            line = line._replace(is_provisional=line.games < GAMES_TO_ESTABLISH)
        if line.games > 0:
            line = line._replace(score=rating(line.mu, line.sigma)) if line.sigma > 0 else line
            standings.put(tx, table_id, player_id, line)
        else:
            tx.run(
                "DELETE FROM standings WHERE (table_id, player_id) = (?, ?)", table_id, player_id
            )
    return rows[-1][0] if len(rows) > AT_A_TIME else None


def _was_for_a_void_game(tx: Transaction, table: ScoreTable, player_id: int) -> bool:
    """Release 1.1 let a player keep what they had won from somebody who was then struck."""
    condition = (
        "player_id = ? AND is_void AND NOT serial AND EXISTS (SELECT 1 FROM results AS other"
        " WHERE other.match_id = results.match_id AND other.set_aside NOT NULL)"
    )
    return table in record.tables_of(tx, condition, player_id)


def take(tx: Transaction, table: ScoreTable) -> bool:
    """At the upgrade, store a freshly counted table's balances. Says whether it has any."""
    table_id = standings.live_id(tx, table)
    counted = _lines(tx, "standings WHERE table_id = ?", table_id)
    held = _lines(tx, "staged_standings WHERE (ladder, contest_id) = (?, ?)", *table)
    # The banned have no part in a day, and the forgotten had no lines.
    left_out = "is_gone OR is_banned" if table.ladder == DAILY_LADDER.name else "is_gone"
    for player_id in sorted({*counted, *held}):
        if tx.value(f"SELECT {left_out} FROM players WHERE id = ?", player_id):
            continue
        own, theirs = (lines.get(player_id, TableLine()) for lines in (counted, held))
        added = [
            (given or 0) - figure
            for figure, given in zip(own[:_ADDED], theirs[:_ADDED], strict=True)
        ]
        put = [
            None if figure == given else given
            for figure, given in zip(own[_ADDED:], theirs[_ADDED:], strict=True)
        ]
        # A rating's provisional mark is kept only if it does not follow from the number of games.
        if own.sigma or theirs.sigma:
            is_usual = theirs.is_provisional == (theirs.games < GAMES_TO_ESTABLISH)
            put[_PROVISIONAL - _ADDED] = None if is_usual else theirs.is_provisional
        if any(abs(figure) > _ROUNDING for figure in added) or any(one is not None for one in put):
            balance = dict(zip(TableLine._fields, (*added, *put), strict=True))
            tx.insert(
                "opening_balances",
                **table._asdict(),
                player_id=player_id,
                had_line=player_id in counted,
                **balance,
            )

    return bool(
        tx.row("SELECT 1 FROM opening_balances WHERE (ladder, contest_id) = (?, ?)", *table)
    )


def _lines(tx: Transaction, source: str, *values: object) -> dict[int, TableLine]:
    rows = tx.rows(f"SELECT player_id, {LINE_SQL} FROM {source}", *values)
    return {player_id: TableLine._make(line) for player_id, *line in rows}
