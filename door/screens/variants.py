"""A game's other sets of rules: choosing one, and seeing how it differs before agreeing."""

from collections.abc import Awaitable, Callable
from functools import partial

from door.matches.match import Match
from door.plugin import Plugin, Variant, name_of_variant
from door.screens import games
from door.screens.screen import Screen
from door.view.frame import Binding, Panel
from door.view.nodes import Figures, Menu, Nodes, Paragraph
from door.view.text import say

KEYS = "123456789ABC"


def differences(screen: Screen, match: Match) -> Nodes:
    """How the match's rules differ from the board's own. It is empty if they do not."""
    found = games.screens_of(match.game).differences(match.options, screen.call.settings)
    sentence = "It is played by the [value]{name}[/] rules, and is not rated:"
    name = name_of_variant(match.game, match.options)
    return [Paragraph(say(sentence, name=name)), Figures(found)] if found else []


async def once_agreed(screen: Screen, match: Match, action: Callable[[], Awaitable[None]]) -> None:
    """Run `action` once the caller agrees to any house rules, or at once if there are none."""

    async def agree() -> None:
        screen.close_panel()
        await action()

    if shown := differences(screen, match):
        choice = [Binding("Y", "Play by these", agree)]
        screen.open_panel(lambda: Panel("House rules", shown, choice))
    else:
        await action()


def choose(screen: Screen, game: Plugin, action: Callable[[str, Variant], Awaitable[None]]) -> None:
    async def pick(name: str, variant: Variant) -> None:
        screen.close_panel()
        await action(name, variant)

    known = game.variants(screen.call.settings).items()
    items = [
        Binding(
            key,
            name,
            partial(pick, name, variant),
            state="rated" if game.is_boards_own(variant, screen.call.settings) else "not rated",
            menu="rules",
        )
        for key, (name, variant) in zip(KEYS, known, strict=False)
    ]
    screen.open_panel(lambda: Panel("House rules", [Menu("rules")], items))
