"""Zilch, as the screens that belong to no game see it."""

from door.call.call import Call
from door.core.game import Illegal
from door.games.zilch import RATED, SOLO
from door.games.zilch.screens import cameras, instructions, words
from door.games.zilch.screens.lobby import Lobby
from door.games.zilch.screens.scene import Scene
from door.games.zilch.screens.table import TableScreen
from door.matches.match import Match, Report
from door.scores.honours import Record
from door.scores.standings import Standing
from door.settings import Settings
from door.term.cells import Text
from door.ui import match_words
from door.ui.game_screens import Facts, GameScreens
from door.ui.kit.layout import Part
from door.ui.kit.parts import Spoken
from door.ui.paged import Chapter


class ZilchScreens(GameScreens):
    async def open(self, call: Call) -> None:
        await Lobby(call, self.game).run()

    async def resume(self, call: Call, match: Match) -> None:
        table = TableScreen(call, match)
        await table.run()
        if not (table.was_put_aside or not match.pace.has_table):
            await self.open(call)

    def explain(self, illegal: Illegal, match: Match) -> str:
        return words.refusal(illegal, match)

    def event_in_words(self, match: Match, report: Report) -> Text:
        return words.happened(match.name_in(report), report.event)

    def position(self, call: Call, match: Match) -> Part:
        gallery, columns = call.switchboard.gallery, call.terminal.display.columns
        scene = Scene(gallery, columns, match, None, match.recent, is_slow=call.is_slow)
        said, turn = [match_words.scoreline(match)], scene.state.turn
        if turn.dice:
            said.append(f"Dice: {words.faces(turn.dice)}. Turn total {turn.total}")
        return Spoken(cameras.whole_table(scene), *said)

    def instructions(self, settings: Settings) -> list[Chapter]:
        return instructions.chapters(self.game, settings)

    def facts(self, record: Record) -> Facts:
        rated, solo = record.all_time[RATED], record.all_time[SOLO]
        this_season = record.this_season[RATED]
        return [
            ("Wins against people", _wins(rated)),
            ("Wins over computers", _wins(solo)),
            *([("Of those, the Master", solo.master_wins)] if solo and solo.master_wins else ()),
            ("Best turn", max(line.best_turn if line else 0 for line in (rated, solo))),
            ("Rating, all time", rated.score if rated else "-"),
            ("Rating this season", this_season.score if this_season else "-"),
        ]


def _wins(standing: Standing | None) -> str:
    return f"{standing.wins} of {standing.games}" if standing else "-"
