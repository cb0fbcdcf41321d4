"""A Zilch table in words, for both the full screen and plain text."""

from door.games.zilch.odds.risk import zilch_chance
from door.games.zilch.rules import scoring, turns
from door.games.zilch.rules.table import Deed, Happening, Phase, Seat, Table
from door.scores.standings import Ladder, Standing
from door.term.cells import Text
from door.text import clip, counted
from door.ui.kit.theme import faint, label, loss, selected, strong, value

NAME_COLUMNS = 20
_SIMPLE = {
    Deed.JOINED: " takes a seat",
    Deed.LEFT: " leaves the table",
    Deed.STARTED: " is drawn to go first",
    Deed.TIMED_OUT: " ran out of time",
    Deed.STOOD: " stands up",
    Deed.SAT: " sits down again",
    Deed.DROPPED: " has dropped off the line",
    Deed.RETURNED: " is back",
    Deed.RESIGNED: " resigns",
    Deed.ASKED_AGAIN: " wants a rematch",
}


def short(name: str) -> str:
    return clip(name, NAME_COLUMNS)


def faces(dice: scoring.Faces) -> str:
    return " ".join(map(str, dice))


def happened(happening: Happening) -> Text:
    name, points = strong(short(happening.name)), happening.points
    rolled = label(" rolled ") + strong(faces(happening.dice))
    match happening.deed:
        case Deed.ROLLED:
            return name + (label(f" kept {points} and") if points else ()) + rolled
        case Deed.HOT_DICE:
            return value("Hot dice! ") + name + label(f" kept {points} and") + rolled
        case Deed.WARNED:
            return label(warning(happening.dice))
        case Deed.BANKED:
            return name + label(" banked ") + value(points)
        case Deed.CLOSED:
            return name + label(" banked ") + value(points) + label(" and starts the final round")
        case Deed.ZILCHED:
            return name + rolled + loss(f" - ZILCH! {points} lost")
        case Deed.RESET:
            return name + rolled + loss(" - a third ZILCH! Back to zero")
    return name + label(_SIMPLE[happening.deed])


def warning(offending: scoring.Faces) -> str:
    named = [f"{face}{'s' * (offending.count(face) > 1)}" for face in sorted(set(offending))]
    listed = " and ".join(filter(None, (", ".join(named[:-1]), named[-1])))
    if len(offending) == 1:
        return f"The {listed} does not score, so it is deselected."
    return f"The {listed} do not score, so they are deselected."


def whose_turn(table: Table, place: int | None) -> str:
    if table.phase is Phase.PAUSED:
        return "Waiting for a player to call back"
    return "Your turn" if place == table.current else f"{short(table[table.current].name)}'s turn"


def goal(table: Table) -> str:
    if table.owed is None:
        return f"First to {table.rules.target}"
    return f"Final round: {table.leading_score} to beat"


def turn_status(table: Table, place: int | None) -> Text:
    turn = table.turn
    if not turn.dice:
        is_mine = place == table.current and table.phase is Phase.PLAYING
        prompt = label("Press ") + strong("R") + label(" to roll six dice")
        return _joined(prompt, _risk(scoring.DICE)) if is_mine else ()
    total = label("Turn total ") + value(turn.total)
    if turn.selection_points is None:
        best, _ = scoring.keeps(turn.dice)[0]
        risk = _risk(len(turn.dice) - len(best) or scoring.DICE) + label(" if you keep all")
        return _joined(label(_selection_hint(table)), total, risk)
    parts = [label("Selected ") + selected(turn.selection_points), total]
    if missing := turns.points_missing(table):
        parts.append(label(f"{missing} more to bank"))
    elif turn.dice_to_roll == scoring.DICE:
        parts.append(value("Hot dice!"))
    return _joined(*parts, _risk(turn.dice_to_roll))


def _risk(dice: int) -> Text:
    return label("Zilch risk ") + strong(f"{zilch_chance(dice):.0%}")


def _selection_hint(table: Table) -> str:
    dice = table.turn.dice
    if (
        scoring.keeps(dice) == ((tuple(sorted(dice)), scoring.NOTHING),)
        and len(dice) == scoring.DICE
    ):
        return f"All six score {scoring.NOTHING}"
    return "Does not score" if table.turn.selected else "Nothing selected"


def _joined(*parts: Text) -> Text:
    return sum((faint(" - ") + part for part in parts[1:]), parts[0])


def seat_state(seat: Seat) -> str:
    if seat.has_resigned:
        return "resigned"
    return "dropped" if seat.is_dropped else "standing" if seat.is_standing else ""


def seat_notes(seat: Seat) -> str:
    notes = (
        "" if seat.is_on_board else "not on the board",
        counted(seat.zilches, "Zilch", "Zilches") if seat.zilches else "",
        seat_state(seat),
    )
    return ", ".join(filter(None, notes))


def price_of_standing(table: Table, place: int | None) -> str:
    sitting = [other for other, seat in table.people().items() if not seat.is_standing]
    if sitting == [place] and table.owed is None:
        return "end the game with no winner"
    if place in (table.owed or ()):
        return "risk missing your last turn"
    return "give up this turn's points" if place == table.current and table.turn.dice else ""


def resigning_question(table: Table) -> str:
    is_alone = sum(not seat.was_passed for seat in table.contenders().values()) == 1
    hope = "The others are away: play on to the target and you win. " if is_alone else ""
    return f"{hope}Resign? It counts as a loss."


def verdict(table: Table) -> str:
    names = [short(table[place].name) for place in table.winners]
    if not names:
        return "Everybody has left, so nobody wins."
    if len(names) == 1:
        return f"{names[0]} wins with {table[table.winners[0]].score}!"
    return f"{' and '.join(names) if len(names) == 2 else f'{len(names)} players'} share the win!"


def record(ladder: Ladder, standing: Standing) -> Text:
    if ladder is Ladder.ZILCH_SOLO and not standing.wins:
        return label("No wins over the computers yet.")
    measure = "Your rating is " if ladder is Ladder.ZILCH else "Your wins over computers: "
    return label(measure) + value(standing.score) + label(", rank ") + value(standing.rank)


def finishing_order(table: Table) -> list[tuple[int, Seat]]:
    return sorted(table.occupied(), key=lambda pair: (pair[1].has_resigned, -pair[1].score))
