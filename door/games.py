"""The one list of games. An entry joins a game's rules to its screens, and gives its settings."""

from collections.abc import Mapping, Sequence
from typing import Any

from door.plugin import Feat, Ladder, Plugin, RankedBy, Variant, with_variant
from door.rules import GameOptions
from door.rules.zilch import BIG_TURN, COMEBACK, ENTRY, SEATS, TARGET, TURNS_A_VISIT, house
from door.rules.zilch.scoring import RuleSet
from door.settings import Setting, Settings

BEST_GAMES = Ladder("groan", RankedBy.BEST_GAME, "Groan", "each player's best game", "G", "Groan")
RATED = Ladder("zilch", RankedBy.RATING, "Zilch", "rated games between people", "Z", "Zilch")
SOLO = Ladder("zilch_solo", RankedBy.WINS, "Zilch solo", "wins over computer players", "C", "Solo")


class GroanPlugin(Plugin):
    name = "groan"
    title = "Groan"
    key = "G"
    tagline = "Push your luck, and win the pot"
    rules_class = "door.rules.groan.game:Groan"
    screens_class = "door.screens.groan:GroanScreens"
    ladders = (BEST_GAMES,)
    has_jackpot = True
    has_daily = True
    has_league = True
    settings: Mapping[str, Setting] = {
        "turns": Setting(20, range(1, 100)),
        "games_a_day": Setting(0, range(1001)),
    }
    feats: Mapping[str, Feat] = {
        "jackpot": Feat("Jackpot!", "winning the pot"),
        "four hundred": Feat("Four hundred", "a Groan game of 400 or more"),
        "benefactor": Feat("Benefactor", "feeding the pot 200 in one roll"),
    }

    def options(self, settings: Settings) -> GameOptions:
        return {"turns": self.setting(settings, "turns")}

    def games_a_day(self, settings: Settings) -> int:
        return int(self.setting(settings, "games_a_day"))


def _check_house_rules(given: object, _: Mapping[str, Any]) -> None:
    house.require_sound(given, "zilch_house_rules")


def _check_name_of_rules(given: object, entries: Mapping[str, Any]) -> None:
    own = entries.get("zilch_house_rules")
    names = [*house.SHIPPED, *(own if isinstance(own, dict) else ())]
    if given not in names:
        choices = ", ".join(f'"{name[:40]}"' for name in names[:12])
        raise ValueError(f"zilch_rules must be one of {choices}, not {given!r}.")


class ZilchPlugin(Plugin):
    name = "zilch"
    title = "Zilch"
    key = "Z"
    tagline = "Six dice, against people or computers"
    rules_class = "door.rules.zilch.game:Zilch"
    screens_class = "door.screens.zilch:ZilchScreens"
    ladders = (RATED, SOLO)
    most_seats = SEATS
    has_post = True
    master = "master"
    everyday_computers = ("timid", "steady", "reckless")
    table_choices: Mapping[str, Sequence[int]] = {"target": (2000, 5000, 10_000, 20_000)}
    settings: Mapping[str, Setting] = {
        "target": Setting(TARGET, range(500, 100_001)),
        "entry": Setting(ENTRY, range(5001)),
        "rules": Setting(house.STANDARD_NAME, check=_check_name_of_rules),
        "house_rules": Setting({}, check=_check_house_rules),
        "post_days": Setting(3, range(1, 31)),
        "clock_seconds": Setting(45, range(1, 601)),
    }
    feats: Mapping[str, Feat] = {
        "six alike": Feat("Six of a kind", "rolling six alike"),
        "big turn": Feat("On a roll", f"banking {BIG_TURN} in one turn"),
        "comeback": Feat("Comeback", f"winning on your last turn from {COMEBACK} behind"),
        "beat master": Feat("Giant-killer", "beating the Master"),
    }

    def options(self, settings: Settings) -> GameOptions:
        options = {key: self.setting(settings, key) for key in ("target", "entry")}
        return with_variant(options, next(iter(self.variants(settings).values())))

    def variants(self, settings: Settings) -> dict[str, Variant]:
        """If the board's choice has a mistake and no last good value, the standard set is first."""
        known = {**house.SHIPPED, **self.setting(settings, "house_rules")}
        names = sorted(known, key=lambda name: name != self.setting(settings, "rules"))
        return {
            name: {} if name == house.STANDARD_NAME else {"name": name, **known[name]}
            for name in names
        }

    def is_boards_own(self, variant: Variant, settings: Settings) -> bool:
        return RuleSet.of(variant) == RuleSet.of(next(iter(self.variants(settings).values())))

    def clock_seconds(self, settings: Settings) -> int:
        return int(self.setting(settings, "clock_seconds"))

    def terms_by_post(self, settings: Settings) -> tuple[GameOptions, int]:
        seconds = self.setting(settings, "post_days") * 86_400
        return {**self.options(settings), "visit": TURNS_A_VISIT}, seconds


GAMES = {game.name: game for game in (GroanPlugin(), ZilchPlugin())}
