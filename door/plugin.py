"""How a game joins the door: what is known of it before any of its code is loaded.

A door starts once a call, so a game's rules and screens are imported only when they are used.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from door.rules import GameOptions
from door.settings import Setting, Settings

if TYPE_CHECKING:  # A door loads no rules until a game is played.
    from door.rules.game import Game


class RankedBy(StrEnum):
    BEST_GAME = "points"
    RATING = "rating"  # From games between people.
    WINS = "wins"  # Over computers.
    TOTAL = "total"


class Ladder(NamedTuple):
    """A way of ranking a game's players. It has a score table for each season."""

    name: str  # As it is stored.
    ranked_by: RankedBy
    title: str
    description: str
    key: str  # With `button`, what picks it among the high scores.
    button: str


class Feat(NamedTuple):
    title: str
    earned_by: str


Variant = Mapping[str, Any]
"""Another set of a game's rules, with its `name`. A match has it among its options, as `variant`.

The game's standard rules are the empty one.
"""


class Plugin:
    name: str  # In commands, settings and the database.
    title: str
    key: str  # On the main menu.
    tagline: str
    ladders: tuple[Ladder, ...]
    rules_class: str  # A `Game`, as "module:Class".
    screens_class: str  # A `GameScreens`, likewise.
    most_seats = 1
    has_jackpot = False
    has_post = False
    master = ""  # The computer over which wins are counted apart.
    everyday_computers: Sequence[str] = ()  # Two of them are drawn, for a quick game.
    table_choices: Mapping[str, Sequence[int]] = {}  # The options that a table's host may change.
    has_daily = False
    feats: Mapping[str, Feat] = {}  # "beat NAME" is earned by a win over that computer.
    has_league = False  # Whether boards are ranked by its first ladder.
    settings: Mapping[str, Setting] = {}  # In dicedoor.toml, each has the game's name before it.

    def __eq__(self, other: object) -> bool:
        """A match that comes back from the worker process has a copy of its game."""
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))

    @cached_property
    def rules(self) -> "Game[Any]":
        rules: Game[Any] = resolve_name(self.rules_class)()
        return rules

    def options(self, settings: Settings) -> GameOptions:
        return {}

    def variants(self, settings: Settings) -> dict[str, Variant]:
        """The game's sets of rules by name. The board's own is first, and `options` uses it."""
        return {}

    def is_boards_own(self, variant: Variant, settings: Settings) -> bool:
        """Whether the variant plays the same as the board's own rules, whatever its name."""
        return True

    def clock_seconds(self, settings: Settings) -> int:
        """The time allowed for a decision at a table. 0 is no limit."""
        return 0

    def terms_by_post(self, settings: Settings) -> tuple[GameOptions, int]:
        """The options of a game by post, and the seconds that a player has for each visit."""
        return self.options(settings), 3 * 86_400

    def games_a_day(self, settings: Settings) -> int:
        """0 is no limit."""
        return 0

    def declared_settings(self) -> dict[str, Setting]:
        own = {**self.settings, "bulletin": Setting(f"bulletins/{self.name}")}
        return {f"{self.name}_{key}": setting for key, setting in own.items()}

    def setting(self, settings: Settings, key: str) -> Any:
        key = f"{self.name}_{key}"
        return settings.of_games.get(key, self.declared_settings()[key].default)

    def ladder_for(self, people: int) -> Ladder:
        """Where a game with so many people in it counts."""
        is_rated = people > 1
        fitting = (one for one in self.ladders if (one.ranked_by is RankedBy.RATING) == is_rated)
        return next(fitting, self.ladders[0])


Games = Mapping[str, Plugin]


def settings_of(games: Games) -> dict[str, Setting]:
    return {key: one for game in games.values() for key, one in game.declared_settings().items()}


def with_variant(options: GameOptions, variant: Variant | None) -> GameOptions:
    """The options with this variant in place of their own. None leaves them as they are."""
    if variant is None:
        return options
    others = {key: options[key] for key in options if key != "variant"}
    return {**others, "variant": variant} if variant else others


def variant_in(options: GameOptions) -> Variant:
    variant: Variant = options.get("variant", {})
    return variant


def name_of_variant(game: Plugin, options: GameOptions) -> str:
    return str(variant_in(options).get("name", game.name))
