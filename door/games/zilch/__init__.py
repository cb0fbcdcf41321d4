"""Zilch: two to twelve players, six dice, and a race to the target."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from door.core.game import Game, GameOptions
from door.core.plugin import Feat, Ladder, Plugin, RankedBy
from door.settings import Setting, Settings

if TYPE_CHECKING:
    from door.ui.game_screens import GameScreens

__all__: list[str] = []

SEATS = 12
TARGET = 10_000
ENTRY = 500
TURNS_A_VISIT = 5
BIG_TURN = 5000
COMEBACK = 1500
RATED = Ladder("zilch", RankedBy.RATING, "Zilch", "rated games between people", "Z", "Zilch")
SOLO = Ladder("zilch_solo", RankedBy.WINS, "Zilch solo", "wins over computer players", "C", "Solo")
SETTINGS = {
    "target": Setting(TARGET, range(500, 100_001)),
    "entry": Setting(ENTRY, range(5001)),
    "post_days": Setting(3, range(1, 31)),
    "clock_seconds": Setting(45, range(1, 601)),
}
FEATS = {
    "six alike": Feat("Six of a kind", "rolling six alike"),
    "big turn": Feat("On a roll", f"banking {BIG_TURN} in one turn"),
    "comeback": Feat("Comeback", f"winning on your last turn from {COMEBACK} behind"),
    "beat master": Feat("Giant-killer", "beating the Master"),
}


class ZilchPlugin(Plugin):
    name = "zilch"
    title = "Zilch"
    key = "Z"
    tagline = "Six dice, against people or computers"
    ladders = (RATED, SOLO)
    most_seats = SEATS
    has_post = True
    master = "master"
    feats = FEATS
    settings = SETTINGS

    @cached_property
    def rules(self) -> Game[Any]:
        from door.games.zilch.game import Zilch

        return Zilch()

    @cached_property
    def screens(self) -> "GameScreens":
        from door.games.zilch.screens.wiring import ZilchScreens

        return ZilchScreens(self)

    def options(self, settings: Settings) -> GameOptions:
        return {key: self.setting(settings, key) for key in ("target", "entry")}

    def clock_seconds(self, settings: Settings) -> int:
        return int(self.setting(settings, "clock_seconds"))

    def terms_by_post(self, settings: Settings) -> tuple[GameOptions, int]:
        seconds = self.setting(settings, "post_days") * 86_400
        return {**self.options(settings), "visit": TURNS_A_VISIT}, seconds
