"""A game of Zilch in words, for both the full screen and plain text."""

from door.core import absence
from door.core.absence import Attendance
from door.core.dice import Faces
from door.core.game import Event, Illegal
from door.games.zilch.odds.risk import zilch_chance
from door.games.zilch.rules import scoring, turns
from door.games.zilch.rules.state import Tally, Turn, ZilchEvent, ZilchRefusal, ZilchState
from door.matches.match import Match
from door.term.cells import Text
from door.text import counted
from door.ui import times
from door.ui.kit.theme import label, loss, selected, strong, value
from door.ui.match_words import short

_SIMPLE_REFUSALS: dict[str, str] = {
    ZilchRefusal.GAME_OVER: "The game is over.",
    ZilchRefusal.NOT_ROLLED: "Roll first: press R.",
    ZilchRefusal.NO_SUCH_DIE: "That die was kept from an earlier roll, and cannot be touched.",
    ZilchRefusal.NOTHING_SELECTED: (
        "Select at least one scoring die first, or press A for the most points."
    ),
    ZilchRefusal.NO_SUCH_ACTION: "That cannot be done now.",
}
_PRESS_R = label("Press ") + strong("R") + label(" to roll six dice")
_TAP_ROLL = label("Tap ") + strong("Roll") + label(" for six dice")


def faces(dice: Faces) -> str:
    return " ".join(map(str, dice))


def happened(who: str, event: Event) -> Text:
    name, points = strong(short(who)), event.points
    rolled = label(" rolled ") + strong(faces(event.dice))
    match event.kind:
        case ZilchEvent.ROLLED:
            return name + (label(f" kept {points} and") if points else ()) + rolled
        case ZilchEvent.HOT_DICE:
            return value("Hot dice! ") + name + label(f" kept {points} and") + rolled
        case ZilchEvent.BANKED:
            return name + label(" banked ") + value(points)
        case ZilchEvent.BEGAN_FINAL_ROUND:
            return name + label(" banked ") + value(points) + label(" and starts the final round")
        case ZilchEvent.ZILCHED:
            return name + rolled + loss(f" - ZILCH! {points} lost")
    return name + rolled + loss(" - a third ZILCH! Back to zero")


def refusal(illegal: Illegal, match: Match) -> str:
    state: ZilchState = match.state
    match illegal.reason:
        case ZilchRefusal.NOT_YOUR_TURN:
            return f"It is not your turn: {match.seats[state.current].name} has the dice."
        case ZilchRefusal.UNDER_THE_ENTRY:
            missing = illegal.numbers[0]
            return f"Your first bank must be {state.entry} or more: you need {missing} more."
        case ZilchRefusal.IDLE_DICE:
            return _deselected(illegal.numbers)
    return _SIMPLE_REFUSALS[illegal.reason]


def _deselected(offending: Faces) -> str:
    named = [f"{face}{'s' * (offending.count(face) > 1)}" for face in sorted(set(offending))]
    listed = " and ".join(filter(None, (", ".join(named[:-1]), named[-1])))
    if len(offending) == 1:
        return f"The {listed} does not score, so it is deselected."
    return f"The {listed} do not score, so they are deselected."


def whose_turn(match: Match, place: int | None) -> str:
    state: ZilchState = match.state
    if state.is_over:
        return "Game over"
    if match.decision and match.decision.is_paused:
        return "Waiting for a call back"
    if match.seats[state.current].is_pending:
        return "Not yet answered"
    if place == state.current:
        return "Your turn"
    return f"{short(match.seats[state.current].name)}'s turn"


def clock(seconds: int) -> str:
    return f"{seconds:>3}s" if seconds < 1000 else f" {times.span(seconds)} left"


def points_behind(state: ZilchState) -> int | None:
    """On a last turn, how far the best of the others is ahead of banking now."""
    others = [tally.score for place, tally in state.contenders().items() if place != state.current]
    is_last_by_post = state.ends_a_round_of_visits and max(others, default=0) >= state.target
    if not (state.is_final_round or is_last_by_post):
        return None
    return max(others, default=0) - state.tallies[state.current].score - state.turn.total


def _needed(state: ZilchState) -> list[Text]:
    """What a last turn still has to make. On any other turn, nothing."""
    behind = points_behind(state)
    if behind is None:
        return []
    aim = "win" if state.visit or state.still_to_play == (state.current,) else "lead"
    needed = max(behind + min(scoring.SINGLES.values()), turns.points_missing(state))
    return [value(f"{needed} more to {aim}" if needed > 0 else f"Stop to {aim}!")]


def while_waiting(match: Match) -> Text:
    """For one whose visit is over."""
    if not (not match.pace.has_table and match.decision):
        return ()
    if match.is_unanswered:
        return label("Your challenge is sent. Your score is hidden until it is accepted.")
    if match.state.turns <= match.state.visit:
        return label("You play next. The main menu will tell you when.")
    return label("Your visit is over. The main menu will tell you of the next.")


def goal(match: Match) -> str:
    if match.state and match.state.visit:
        state = match.state
        return f"Turn {state.turn_of_visit} of {state.visit}, to {state.target}"
    if match.state and match.state.is_final_round:
        return f"Final round: {match.state.leading_score} to beat"
    return f"To {match.options['target']}, then one more round"


def turn_status(state: ZilchState, place: int | None, *, has_keyboard: bool) -> Text:
    turn = state.turn
    if not turn.dice:
        if place != state.current:
            return ()
        prompt = _PRESS_R if has_keyboard else _TAP_ROLL
        return _joined(prompt, *_needed(state) or [_risk(scoring.DICE)])
    total = label("Turn total ") + value(turn.total)
    if turn.selection_points is None:
        best, _ = scoring.keeps(turn.dice)[0]
        risk = _risk(len(turn.dice) - len(best) or scoring.DICE) + label(" if you keep all")
        return _joined(label(_selection_hint(state)), total, *_needed(state) or [risk])
    parts = [label("Selected ") + selected(turn.selection_points), total]
    if points_behind(state) is not None:
        parts += _needed(state)
    elif missing := turns.points_missing(state):
        parts.append(label(f"{missing} more to bank"))
    elif turn.dice_to_roll == scoring.DICE:
        parts.append(value("Hot dice!"))
    return _joined(*parts, _risk(turn.dice_to_roll))


def _risk(dice: int) -> Text:
    return label("Zilch risk ") + strong(f"{zilch_chance(dice):.0%}")


def _selection_hint(state: ZilchState) -> str:
    keeps = [(len(keep), points) for keep, points in scoring.keeps(state.turn.dice)]
    if keeps == [(scoring.DICE, scoring.NOTHING)]:
        return f"All six score {scoring.NOTHING}"
    return "Does not score" if state.turn.selected else "Nothing selected"


def _joined(*parts: Text) -> Text:
    return sum((label(" - ") + part for part in parts[1:]), parts[0])


def why_away(one: Attendance) -> str:
    if one.has_resigned:
        return "resigned"
    return "dropped" if one.is_dropped else "standing" if one.is_standing else ""


def notes(match: Match, place: int) -> str:
    tally: Tally = match.state.tallies[place]
    parts = (
        "" if tally.is_on_board else "not on the board",
        counted(tally.zilches, "Zilch", "Zilches") if tally.zilches else "",
        why_away(match.register[place]),
    )
    return ", ".join(filter(None, parts))


def mistaken_key(turn: Turn, position: int) -> str:
    """For one who picks a die that cannot score, when its key is the face of one that can."""
    key = position + 1
    scoring_faces = {face for keep, _ in scoring.keeps(turn.dice) for face in keep}
    is_idle = position in turn.selected and turn.dice[position] not in scoring_faces
    if not (is_idle and key in scoring_faces):
        return ""
    wanted = turn.dice.index(key) + 1
    return f"Keys go by position: key {key} is a {turn.dice[position]}. The {key} is key {wanted}."


def price_of_standing(match: Match, place: int | None) -> str:
    state: ZilchState = match.state
    sitting = [
        other for other, one in absence.people(match.register).items() if not one.is_standing
    ]
    if sitting == [place] and not state.is_final_round:
        return "end the game with no winner"
    if place in (state.still_to_play or ()):
        return "risk missing your last turn"
    return "give up this turn's points" if place == state.current and state.turn.dice else ""


def resigning_question(match: Match) -> str:
    is_alone = sum(not (one.was_passed or one.has_resigned) for one in match.register.values()) == 1
    hope = "The others are away: play on to the target and you win. " if is_alone else ""
    return f"{hope}Resign? It counts as a loss."
