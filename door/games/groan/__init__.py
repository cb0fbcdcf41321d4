"""Groan: one player, three eight-sided dice, and a Jackpot that everybody feeds."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from door.core.game import Game, GameOptions
from door.core.plugin import Feat, Ladder, Plugin, RankedBy
from door.settings import Setting, Settings

if TYPE_CHECKING:
    from door.ui.game_screens import GameScreens

__all__: list[str] = []

BEST_GAMES = Ladder("groan", RankedBy.BEST_GAME, "Groan", "each player's best game", "G", "Groan")
SETTINGS = {"turns": Setting(20, range(1, 100)), "games_a_day": Setting(0, range(1001))}
FEATS = {
    "jackpot": Feat("Jackpot!", "winning the pot"),
    "four hundred": Feat("Four hundred", "a Groan game of 400 or more"),
    "benefactor": Feat("Benefactor", "feeding the pot 200 in one roll"),
}


class GroanPlugin(Plugin):
    name = "groan"
    title = "Groan"
    key = "G"
    tagline = "Push your luck, and win the pot"
    ladders = (BEST_GAMES,)
    has_jackpot = True
    has_daily = True
    has_league = True
    feats = FEATS
    settings = SETTINGS

    @cached_property
    def rules(self) -> Game[Any]:
        from door.games.groan.game import Groan

        return Groan()

    @cached_property
    def screens(self) -> "GameScreens":
        from door.games.groan.screens.wiring import GroanScreens

        return GroanScreens(self)

    def options(self, settings: Settings) -> GameOptions:
        return {"turns": self.setting(settings, "turns")}

    def games_a_day(self, settings: Settings) -> int:
        return int(self.setting(settings, "games_a_day"))
