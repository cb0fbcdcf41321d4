"""How to play Groan, with this board's own numbers."""

from door.core.plugin import Plugin
from door.settings import Settings
from door.text import counted
from door.ui.game_screens import prose, rule
from door.ui.kit.layout import BLANK_ROW, GAP
from door.ui.kit.theme import hotkey, label, loss, value
from door.ui.paged import Chapter


def chapter(game: Plugin, settings: Settings) -> Chapter:
    turns, seed = counted(game.options(settings)["turns"], "turn"), settings.jackpot_seed
    a_day = game.games_a_day(settings)
    parts = [
        prose(label("Roll three dice as often as you dare, and save before they groan.")),
        prose(label("You have ") + value(turns) + label(". Your score is what you have saved.")),
        BLANK_ROW,
        rule(value, "Numbers", "Added to Current Points. A JACKPOT face counts 0."),
        rule(value, "Three alike", "Their sum, tripled: 6 6 6 is 54."),
        rule(value, "Three JACKPOTs", "The whole pot goes into Current, still at risk."),
        rule(loss, "One GROAN", "Uses a turn. You keep Current, unless it was the last."),
        rule(loss, "Two GROANs", "Uses a turn, and Current feeds the pot."),
        rule(loss, "Three GROANs", "Uses a turn, and Current and Hi-Score feed the pot."),
        GAP,
        rule(hotkey, "Save", "Uses a turn, and moves Current to Hi-Score Points."),
        rule(hotkey, "Quit", "Ends the game. Current is lost; Hi-Score stands."),
        BLANK_ROW,
        prose(label(f"Every node feeds one pot. After a win the house starts it at {seed}.")),
        prose(label(f"You may begin {counted(a_day, 'game')} a day." if a_day else "")),
    ]
    return Chapter(game.title, parts, is_flush=True)
