"""Each person's choices at a table, judged as they are made and kept for the review."""

import json

from door.games.zilch.odds.analysis import Measure
from door.games.zilch.rules.position import Choice, Position, position_at
from door.games.zilch.rules.table import Table
from door.store.transaction import Transaction
from door.strategy import review
from door.strategy.review import Decision, Review, Verdict


def note(tx: Transaction, table_id: int, table: Table, *, rolls_on: bool | None) -> None:
    """Record the choice about to be made. With None, the clock made it."""
    position, verdict = position_at(table), None
    if rolls_on is not None:
        verdict = review.judge(position, Choice(tuple(sorted(table.turn.selection)), rolls_on))
    tx.insert(
        "zilch_decisions",
        table_id=table_id,
        player_id=table[table.current].player,
        decision=json.dumps(Decision(table.turns, position, verdict)),
    )


def review_of(tx: Transaction, table_id: int, table: Table, place: int) -> Review:
    rows = tx.rows(
        "SELECT decision FROM zilch_decisions WHERE (table_id, player_id) = (?, ?) ORDER BY id",
        table_id,
        table[place].player,
    )
    return review.of_zilch([_decode(text) for (text,) in rows], table[place], table.rules)


def _decode(text: str) -> Decision:
    turn, position, verdict = json.loads(text)
    if verdict:
        measure, choice, best, cost = verdict
        verdict = Verdict(Measure(measure), Choice(*choice), Choice(*best), cost)
    return Decision(turn, Position(*position), verdict)
