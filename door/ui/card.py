"""A player's card."""

from door.call.call import Call
from door.core.plugin import Plugin, RankedBy
from door.matches import chores, post
from door.scores import honours
from door.scores.honours import Record
from door.text import counted
from door.ui.challenges import challenge
from door.ui.game_screens import prose
from door.ui.kit.chart import BarChart
from door.ui.kit.hints import Hint, Hints
from door.ui.kit.layout import BLANK_ROW, GAP, WIDE, Beside, Part, Stack
from door.ui.kit.parts import Definition, Figures, Spoken, Words
from door.ui.kit.theme import amber, label, strong, value
from door.ui.match_words import short
from door.ui.paged import Chapter, Document

SECTION_COLUMNS = 33
TITLES_SHOWN = 12


class PlayerCard(Document):
    def __init__(self, call: Call, player_id: int) -> None:
        super().__init__(call)
        self._player_id = player_id
        self._by_post = {game.key: game for game in call.store.games.values() if game.has_post}
        self._is_own = player_id == call.player.id

    async def enter(self) -> None:
        await chores.judge_moves(self.store, self._player_id)
        self._card = await self.store.read(honours.card, self._player_id, self.call.player.id)

    def own_hints(self) -> Hints:
        if self._is_own:
            return ()
        challenges = [
            Hint(g.key, "Challenge", f"To {g.title} by post") for g in self._by_post.values()
        ]
        block = "Unblock" if self._card.is_blocked else "Block"
        return (*challenges, Hint("B", block, "Their challenges, invitations and talk"))

    async def press(self, key: str) -> None:
        if key in self._by_post and not self._is_own:
            await challenge(self.call, self._by_post[key], self._player_id)
        elif key == "B" and not self._is_own:
            is_blocked = not self._card.is_blocked
            await self.store.write(post.block, self.call.player.id, self._player_id, is_blocked)
            await self.enter()
            self.notice = f"{short(self._card.name)} is {'blocked' if is_blocked else 'unblocked'}."
        else:
            await super().press(key)

    def chapters(self) -> list[Chapter]:
        title = "Your card" if self._is_own else "Card"
        return [Chapter(title, self._figures()), Chapter("Feats", self._honours(), is_flush=True)]

    def _figures(self) -> list[Part]:
        card = self._card
        sections = [_section(game, record) for game, record in card.records.items()]
        across = 2 if self.columns >= WIDE else 1
        honours = [f"Daily streak {card.streak}", counted(len(card.titles), "title")]
        honours.append(counted(len(card.feats), "feat"))
        parts: list[Part] = [Words(strong(card.name) + label(f"  {', '.join(honours)}"))]
        if card.against:
            tallies = (f"{name} {won} won, {lost} lost" for name, won, lost in card.against)
            parts.append(Words(amber("You against them: ") + value("; ".join(tallies))))
        parts.append(GAP)
        for first in range(0, len(sections), across):
            parts += [Beside(*sections[first : first + across], gap=5, is_flush=True), BLANK_ROW]
        for game, record in card.records.items():
            if record.recent and game.ladders[0].ranked_by is RankedBy.BEST_GAME:
                parts.append(_chart(f"Recent {game.title} scores", record.recent, across))
        return parts

    def _honours(self) -> list[Part]:
        card, parts = self._card, list[Part]()
        for title in card.titles[:TITLES_SHOWN]:
            parts.append(prose(value("Champion") + label(f" of {title.of}, {title.contest}")))
        parts += [BLANK_ROW] * bool(card.titles)
        every = honours.every_feat(self.store.games)
        for key in sorted(every, key=lambda key: key not in card.feats):
            mark, role = ("* ", value) if key in card.feats else ("  ", label)
            parts.append(
                Definition(role(mark + every[key].title), label(f"For {every[key].earned_by}"), 20)
            )
        return parts


def _section(game: Plugin, record: Record) -> Part:
    standing = record.this_season[game.ladders[0]]
    figures = [
        *game.screens.facts(record),
        ("Accuracy", "-" if record.accuracy is None else f"{record.accuracy:.0%}"),
        ("Rank this season", standing.rank if standing else "-"),
    ]
    return Figures(figures, SECTION_COLUMNS, game.title)


def _chart(title: str, scores: list[int], across: int) -> Part:
    caption = Words(amber(title) + label(f"  highest {max(scores)}"))
    bars = BarChart(scores, across * (SECTION_COLUMNS + 5) - 5, 8)
    return Spoken(Stack(caption, bars, is_flush=True), f"{title}: {' '.join(map(str, scores))}")
