"""The rules, with this board's own numbers in them."""

from door.scores import contests
from door.screens import games
from door.screens.screen import Screen
from door.view.nodes import Chapter, Chapters, Definitions, Nodes, Paragraph
from door.view.text import value


class Instructions(Screen):
    title = "Instructions"

    def view(self) -> Nodes:
        every, settings = self.store.games, self.call.settings
        chapters = [
            one for game in every.values() for one in games.screens_of(game).instructions(settings)
        ]
        if settings.daily:
            chapters.append(_daily(contests.daily_game(every).title))
        return [Chapters(chapters)]


def _daily(game: str) -> Chapter:
    terms = {
        "Par": "When you finish, the coach plays your dice. Its score is par.",
        "Margin": "Your score less par. The day ranks by it, so luck mostly cancels.",
        "No pot": "Lost points vanish, and the house pays for three JACKPOTs.",
        "Points": "1 for playing, 1 for each player beaten, 1 for beating par.",
        "Streak": "The days that you have played in a row.",
    }
    told: Nodes = [
        Paragraph(f"One game of {game} a day, on your own dice, against the coach."),
        Definitions([(value(term), meaning) for term, meaning in terms.items()]),
        Paragraph("A game unfinished an hour after midnight scores what you have saved."),
    ]
    return Chapter("The Daily", told, is_prose=True)
