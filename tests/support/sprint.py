"""A third game, which the door knows nothing of: python -m tests.support.sprint SCRIPT COMMAND ...

Two players take turns to roll one die, and the first to 10 wins.
"""

import json
import sys
from enum import StrEnum

from door.cli import main
from door.core.game import (
    CALL_BACK,
    HANG_UP,
    RESIGN,
    TIME_OUT,
    Action,
    Decision,
    Event,
    Game,
    Illegal,
    Score,
    Step,
)
from door.core.plugin import Ladder, Pace, Plugin, RankedBy
from door.games import GAMES
from door.matches import lobby, seating
from door.settings import Setting
from door.ui import match_words
from door.ui.at_table import AtTable
from door.ui.game_screens import GameScreens
from door.ui.kit.parts import Words
from door.ui.kit.theme import label
from tests.support.rigged import dice_from

ROLL = Action("roll")
LETTERS = {"roll": "r"}
SETTINGS = {"days": Setting(0, range(30))}
Why = StrEnum("Why", ["NOT_NOW"])


class Sprint(Game):
    """A state is whose turn it is, and the two scores."""

    version, letters = 1, LETTERS

    def start(self, options, lineup):
        return lineup.first, 0, 0

    def legal_actions(self, state, place):
        own = [ROLL, TIME_OUT] if place == state[0] else []
        return [*own, RESIGN, HANG_UP, CALL_BACK] if self.decision(state) else []

    def apply(self, state, place, action, dice, jackpot):
        if action not in self.legal_actions(state, place):
            raise Illegal(Why.NOT_NOW)
        scores = list(state[1:])
        if action in (HANG_UP, CALL_BACK):
            return Step(state)
        if action == ROLL:
            faces = dice(1, 6)
            scores[place] += faces[0]
            return Step((1 - place, *scores), (Event("ran", place, dice=faces),))
        scores[1 - place] = 10
        return Step((place, *scores), (Event("fell", place),))

    def decision(self, state):
        return Decision(state[0], sum(state[1:])) if max(state[1:]) < 10 else None

    def scores(self, state):
        return {place: Score(points, points >= 10) for place, points in enumerate(state[1:])}

    def encode(self, state):
        return json.dumps(state)

    def decode(self, stored):
        return tuple(json.loads(stored))


class Track(AtTable):
    async def press(self, key):
        if key == "S":
            await self.command(seating.start)
        else:
            await (self.act(ROLL) if key == "R" else super().press(key))

    def content(self):
        return Words(
            label(f"{match_words.scoreline(self.match)}. {match_words.verdict(self.match)}")
        )


class SprintScreens(GameScreens):
    async def open(self, call):
        await self.resume(call, await call.store.write(lobby.join_any, "sprint", call.player.id))

    async def resume(self, call, match):
        await Track(call, match).run()

    def explain(self, illegal, match):
        return "Wait for the baton."

    def event_in_words(self, match, report):
        return label(f"{match.name_in(report)} {report.event.kind} {sum(report.event.dice)}")


class SprintPlugin(Plugin):
    name, title, key, tagline = "sprint", "Sprint", "X", "First to ten"
    ladders = (Ladder("sprint", RankedBy.RATING, "Sprint", "races", "X", "Sprint"),)
    most_seats, settings, rules = 2, SETTINGS, Sprint()
    screens = property(SprintScreens)

    def pace(self, settings):
        days = self.setting(settings, "days")
        return Pace(days * 86_400, is_by_post=True) if days else Pace(45)


WITH_SPRINT = GAMES | {"sprint": SprintPlugin()}

if __name__ == "__main__":
    sys.exit(main(sys.argv[2:], dice=dice_from(sys.argv[1]), games=WITH_SPRINT))
