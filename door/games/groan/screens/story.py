"""A game of Groan, a few characters to a turn."""

from itertools import groupby

from door.core.game import RESIGN, Played
from door.games.groan.rules import SAVE, GroanState
from door.matches import replay
from door.matches.match import Match
from door.text import counted
from door.ui.kit.theme import label, loss, value
from door.ui.side_by_side import TurnStory

LEGEND = value("12") + label(" saved  . one GROAN  ") + loss("x") + label(" lost")


def turn_by_turn(match: Match) -> list[TurnStory]:
    turns = groupby(replay.moves(match), key=lambda played: played.before.turns_left)
    return [_story(list(moves)) for _, moves in turns]


def _story(moves: list[Played[GroanState]]) -> TurnStory:
    actions, (before, last, after) = [played.move.action for played in moves], moves[-1]
    if last.action == SAVE:
        return TurnStory(actions, value(before.current), f"saved {before.current}")
    if last.action == RESIGN:
        return TurnStory(actions, label("Q"), "quit")
    rolled = f"rolled {counted(len(moves), 'time')}"
    if lost := before.current + before.saved - after.current - after.saved:
        return TurnStory(
            actions, loss("x" if after.saved == before.saved else "XX"), f"{rolled} and lost {lost}"
        )
    return TurnStory(actions, label("."), f"{rolled} and carried {after.current} on")
