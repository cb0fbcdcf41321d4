"""The record of finished games, and which score tables a part of it counts in."""

from enum import StrEnum
from typing import NamedTuple

from door.rules.game import Score
from door.scores.standings import ALL_TIME, CUP_LADDER, OWN_LADDER, ScoreTable
from door.store.transaction import Transaction


class SetAside(StrEnum):
    """Why one person's result counts for nothing. A void takes out a whole game."""

    STRUCK = "struck"
    SECOND_GO = "second go"  # At one game of a contest, under another handle.
    OWN_OPPONENT = "own opponent"


class Result(NamedTuple):
    """One person's, in one finished game."""

    id: int
    match_id: int
    player_id: int
    serial: int
    ended_at: float
    score: int
    has_won: bool
    has_forfeited: bool
    has_left_early: bool
    has_winner: bool
    is_rated: bool
    best_turn: int
    coached: bool
    beat_master: bool
    feats: str
    set_aside: str | None
    is_void: bool
    contest_id: int | None
    par: int | None
    ladder: str

    @property
    def as_score(self) -> Score:
        return Score(self.score, self.has_won, self.has_forfeited, self.has_left_early)


def tables_of(tx: Transaction, condition: str, *values: object) -> set[ScoreTable]:
    """Every table in which the results that meet the condition count, or would."""
    found = set()
    for ladder, contest_id in tx.rows(
        f"SELECT DISTINCT ladder, contest_id FROM results WHERE {condition} UNION"
        f" SELECT '{CUP_LADDER.name}', contest_id FROM results WHERE {condition} AND +is_cup UNION"
        f" SELECT '{OWN_LADDER.name}', contest_id FROM event_results"
        f" WHERE result_id IN (SELECT id FROM results WHERE {condition})",
        *(*values, *values, *values),
    ):
        found.add(ScoreTable(ladder, contest_id or ALL_TIME))
        if ladder != OWN_LADDER.name:
            found.add(ScoreTable(ladder, ALL_TIME))
    return found
