"""Groan, as the screens that belong to no game see it."""

from door.call.call import Call
from door.core.game import Illegal
from door.games.groan.screens import board, story, words
from door.games.groan.screens.instructions import chapter
from door.games.groan.screens.play import GroanScreen
from door.matches import lobby
from door.matches.match import Match, Report
from door.scores.honours import Record
from door.settings import Settings
from door.term.cells import Text
from door.ui.game_screens import Facts, GameScreens
from door.ui.kit.layout import Part
from door.ui.paged import Chapter
from door.ui.side_by_side import TurnStory


class GroanScreens(GameScreens):
    turn_legend = story.LEGEND

    async def open(self, call: Call) -> None:
        await self.resume(
            call, await call.store.write(lobby.play_alone, self.game.name, call.player.id)
        )

    async def resume(self, call: Call, match: Match) -> None:
        following: Match | None = match
        while following:
            screen = GroanScreen(call, following)
            await screen.run()
            following = screen.next_match

    def explain(self, illegal: Illegal, match: Match) -> str:
        return words.REFUSALS[illegal.reason]

    def event_in_words(self, match: Match, report: Report) -> Text:
        return words.describe(report.event, has_pot=not match.pace.contest)

    def position(self, call: Call, match: Match) -> Part:
        return board.GroanBoard(call.switchboard.gallery, match, is_slow=call.is_slow)

    def turn_by_turn(self, match: Match) -> list[TurnStory]:
        return story.turn_by_turn(match)

    def instructions(self, settings: Settings) -> list[Chapter]:
        return [chapter(self.game, settings)]

    def facts(self, record: Record) -> Facts:
        return [
            *super().facts(record),
            ("Average", f"{record.average:.1f}"),
            ("Jackpots won", record.jackpots),
            ("Points fed", record.fed),
        ]
