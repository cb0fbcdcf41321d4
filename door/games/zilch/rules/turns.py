"""Taking a turn: select, then roll or stop."""

from dataclasses import replace

from door.core.dice import Dice
from door.errors import Refusal
from door.games.zilch.rules import rounds, scoring, seating
from door.games.zilch.rules.scoring import DICE, SIDES, Faces
from door.games.zilch.rules.table import ZILCHES_TO_RESET, Deed, Phase, Table, Turn

TIMEOUTS_TO_STAND = 2


def toggle(table: Table, place: int, position: int) -> Table:
    turn = require_rolled(table, place)
    if position >= len(turn.dice):
        raise Refusal("That die was kept from an earlier roll, and cannot be touched.")
    return _selecting(table, set(turn.selected) ^ {position})


def select(table: Table, place: int, keep: Faces) -> Table:
    dice = require_rolled(table, place).dice
    positions = {
        position
        for position, face in enumerate(dice)
        if dice[:position].count(face) < keep.count(face)
    }
    return _selecting(table, positions)


def select_best(table: Table, place: int) -> Table:
    best, _ = scoring.keeps(require_rolled(table, place).dice)[0]
    return select(table, place, best)


def roll(table: Table, place: int, dice: Dice) -> Table:
    turn = require_turn(table, place)
    if turn.dice and turn.selection_points is None:
        return _warn(table)
    faces = dice(turn.dice_to_roll, SIDES)
    kept = () if len(faces) == DICE else turn.kept + turn.selection
    table = table.with_seat(place, timeouts=0).but(
        turn=Turn(faces, (), kept, turn.total), decisions=table.decisions + 1
    )
    if not scoring.keeps(faces):
        return _zilch(table)
    deed = Deed.HOT_DICE if turn.dice and not kept else Deed.ROLLED
    return table.noting(deed, place, turn.selection_points or 0, faces)


def stop(table: Table, place: int) -> Table:
    if require_rolled(table, place).selection_points is None:
        return _warn(table)
    if missing := points_missing(table):
        entry = table.rules.entry
        raise Refusal(f"Your first bank must be {entry} or more: you need {missing} more.")
    return rounds.end_turn(_bank(table.with_seat(place, timeouts=0)))


def time_out(table: Table) -> Table:
    place = table.current
    table = table.with_seat(place, timeouts=table[place].timeouts + 1).noting(Deed.TIMED_OUT, place)
    if table.turn.dice:
        table = select_best(table, place)
        if not points_missing(table):
            table = _bank(table)
    if table[place].timeouts >= TIMEOUTS_TO_STAND:
        return seating.stand(table, place)
    return rounds.end_turn(table)


def hurry(table: Table) -> Table:
    """Have the computers play quickly, until it is a person's turn."""
    if table.phase is not Phase.PLAYING or table[table.current].player or table.is_hurried:
        return table
    return table.but(is_hurried=True, decisions=table.decisions + 1)


def points_missing(table: Table) -> int:
    """How far the turn is from being allowed to stop."""
    return 0 if table[table.current].is_on_board else max(0, table.rules.entry - table.turn.total)


def require_turn(table: Table, place: int) -> Turn:
    if table.phase is Phase.WAITING:
        raise Refusal("The game has not started yet.")
    if table.phase is Phase.OVER:
        raise Refusal("The game is over.")
    if table[place].is_standing:
        raise Refusal("You are standing. Press U to sit down.")
    if place != table.current:
        raise Refusal(f"It is not your turn: {table[table.current].name} has the dice.")
    return table.turn


def require_rolled(table: Table, place: int) -> Turn:
    if not require_turn(table, place).dice:
        raise Refusal("Roll first: press R.")
    return table.turn


def _selecting(table: Table, positions: set[int]) -> Table:
    return table.but(turn=replace(table.turn, selected=tuple(sorted(positions))))


def _warn(table: Table) -> Table:
    turn = table.turn
    if not turn.selected:
        raise Refusal("Select at least one scoring die first, or press A for the most points.")
    idle = scoring.idle_faces(turn.selection)
    table = _selecting(table, {at for at in turn.selected if turn.dice[at] not in idle})
    offending = tuple(face for face in turn.selection if face in idle)
    return table.noting(Deed.WARNED, table.current, dice=offending)


def _bank(table: Table) -> Table:
    place, seat, points = table.current, table[table.current], table.turn.total
    table = table.with_seat(
        place,
        score=seat.score + points,
        is_on_board=True,
        zilches=0,
        best_turn=max(seat.best_turn, points),
    )
    if table.owed is None and table[place].score >= table.rules.target:
        return table.but(owed=tuple(table.contenders())).noting(Deed.CLOSED, place, points)
    return table.noting(Deed.BANKED, place, points)


def _zilch(table: Table) -> Table:
    place, seat, turn = table.current, table[table.current], table.turn
    if seat.zilches + 1 < ZILCHES_TO_RESET:
        table = table.with_seat(place, zilches=seat.zilches + 1)
        return rounds.end_turn(table.noting(Deed.ZILCHED, place, turn.points, turn.dice))
    table = table.with_seat(place, zilches=0, score=0)
    return rounds.end_turn(table.noting(Deed.RESET, place, seat.score, turn.dice))
