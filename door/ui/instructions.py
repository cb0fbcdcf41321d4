"""The rules, with this board's own numbers in them."""

from door.scores import contests
from door.ui.game_screens import prose, rule
from door.ui.kit.layout import BLANK_ROW
from door.ui.kit.theme import label, value
from door.ui.paged import Chapter, Document


class Instructions(Document):
    def chapters(self) -> list[Chapter]:
        games, settings = self.store.games.values(), self.call.settings
        chapters = [chapter for game in games for chapter in game.screens.instructions(settings)]
        return chapters + [_daily(contests.daily_game(self.store.games).title)] * settings.daily


def _daily(game: str) -> Chapter:
    parts = [
        prose(label(f"One game of {game} a day, on the same dice for everybody.")),
        BLANK_ROW,
        rule(value, "The dice", "A turn's rolls are fixed, whatever you chose before."),
        rule(value, "No pot", "Lost points vanish, and the house pays for three JACKPOTs."),
        rule(value, "Par", "The coach's score. You see it once you have finished."),
        rule(value, "Points", "1 for playing, 1 for each player beaten, 1 for beating par."),
        rule(value, "Streak", "The days that you have played in a row."),
        BLANK_ROW,
        prose(label("A game unfinished at midnight scores what you have saved.")),
    ]
    return Chapter("The Daily", parts, is_flush=True)
