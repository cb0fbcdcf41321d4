"""A third game, which the door knows nothing of: python -m tests.support.sprint SCRIPT COMMAND ...

Two players take turns to roll one die, and the first to 10 wins.
"""

import json
import sys
from enum import StrEnum
from functools import partial

from door.cli import main
from door.games import GAMES
from door.plugin import Ladder, Plugin, RankedBy
from door.rules.game import Action, Decision, Event, Game, Illegal, Score, Step
from door.screens.games import GameScreens
from door.view.frame import Binding
from door.view.text import plain
from tests.support.rigged import dice_from

ROLL = Action("roll")
LETTERS = {"roll": "r"}
Why = StrEnum("Why", ["NOT_NOW"])


class Sprint(Game):
    """A state is whose turn it is, and the two scores."""

    version, letters = 1, LETTERS

    def start(self, options, lineup):
        return lineup.first, 0, 0

    def legal_actions(self, state, place):
        return [ROLL] if place == state[0] and self.decision(state) else []

    def apply(self, state, place, action, dice, jackpot):
        if action not in self.legal_actions(state, place):
            raise Illegal(Why.NOT_NOW)
        scores, faces = list(state[1:]), dice(1, 6)
        scores[place] += faces[0]
        return Step((1 - place, *scores), (Event("ran", place, dice=faces),))

    def pass_turn(self, state):
        return 1 - state[0], *state[1:]

    def end(self, state, winners):
        return None, *(10 if place in winners else score for place, score in enumerate(state[1:]))

    def decision(self, state):
        is_over = state[0] is None or max(state[1:]) >= 10
        return None if is_over else Decision(state[0], sum(state[1:]))

    def scores(self, state):
        return {place: Score(points, points >= 10) for place, points in enumerate(state[1:])}

    def encode(self, state):
        return json.dumps(state)

    def decode(self, stored, version):
        return tuple(json.loads(stored))


class SprintScreens(GameScreens):
    def moves(self, screen):
        return [Binding("R", "Run", partial(screen.act, ROLL), is_main=True)]

    def explain(self, illegal, match):
        return "Wait for the baton."

    def event_in_words(self, match, report):
        return plain(f"{match.name_in(report)} {report.event.kind} {sum(report.event.dice)}")


class SprintPlugin(Plugin):
    name, title, key, tagline = "sprint", "Sprint", "X", "First to ten"
    ladders = (Ladder("sprint", RankedBy.RATING, "Sprint", "races", "X", "Sprint"),)
    most_seats, has_post, rules = 2, True, Sprint()
    screens_class = "tests.support.sprint:SprintScreens"

    def clock_seconds(self, settings):
        return 45


WITH_SPRINT = GAMES | {"sprint": SprintPlugin()}

if __name__ == "__main__":
    sys.exit(main(sys.argv[2:], dice=dice_from(sys.argv[1]), games=WITH_SPRINT))
