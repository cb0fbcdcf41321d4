"""The rules, with this board's own numbers in them."""

from door.ui.paged import Chapter, Document


class Instructions(Document):
    def chapters(self) -> list[Chapter]:
        games, settings = self.store.games.values(), self.call.settings
        return [chapter for game in games for chapter in game.screens.instructions(settings)]
