"""Other people: who's on, and a player's card."""

from collections.abc import Sequence
from functools import partial

from door.call.call import Call
from door.matches import chores, post
from door.players import players, presence
from door.plugin import Plugin, RankedBy
from door.scores import honours
from door.scores.honours import DailyRecord, Record
from door.screens import games, margins, talking
from door.screens.screen import ROWS_LOADED, Listing, Screen, player_keys
from door.text import counted
from door.view.frame import Binding
from door.view.nodes import (
    Bars,
    Chapter,
    Chapters,
    Column,
    Definitions,
    Figures,
    Node,
    Nodes,
    Pair,
    Paragraph,
    Sheet,
    Title,
)
from door.view.text import Role, plain, say, value

TITLES_SHOWN = 12
_COLUMNS = (
    Column("Player", 28, Role.NAME, is_pinned=True),
    Column("Doing", 20, Role.VALUE),
    Column("Line", 8),
    Column("Minutes", 7, is_number=True),
)


def who_sheet(
    count: int, callers: list[presence.OnlinePlayer], player_id: int | None = None
) -> Sheet:
    ids = [caller.player_id for caller in callers]
    return Sheet(
        "Who's on",
        f"{counted(count, 'player')} on now",
        _COLUMNS,
        [(caller.name, caller.activity, caller.line, caller.minutes) for caller in callers],
        marked_row=ids.index(player_id) if player_id in ids else None,
        keys=player_keys(ids),
        opens="Card",
    )


class WhosOn(Listing):
    title = "Who's on"

    async def load(self) -> None:
        count, callers = await self.store.read(presence.excerpt, self.start, ROWS_LOADED)
        self._sheet = who_sheet(count, callers, self.me)._replace(start=self.start, total=count)

    def view(self) -> Nodes:
        return [Title(self.title), self._sheet]

    def own_bindings(self) -> Sequence[Binding]:
        return [Binding("R", "Refresh", self.load)]


class PlayerCard(Screen):
    def __init__(self, call: Call, player_id: int) -> None:
        super().__init__(call)
        self._player_id = player_id
        self.title = "Your card" if player_id == self.me else "Card"

    async def load(self) -> None:
        await self.store.read(players.require_public, self._player_id)
        await chores.judge_moves(self.store, self._player_id)
        self._card = await self.store.read(honours.card, self._player_id, self.me)

    def bindings(self) -> Sequence[Binding]:
        if self._player_id == self.me:
            return [self.back()]
        challenges = (
            Binding(
                game.key, "Challenge", partial(self._challenge, game), f"To {game.title} by post"
            )
            for game in self.store.games.values()
            if game.has_post
        )
        name = "Unblock" if self._card.is_blocked else "Block"
        why = "Their notes, talk, challenges and invitations"
        block = Binding("B", name, self._block, why, is_costly=True)
        return [
            *challenges,
            *talking.for_a_note(self, {self._player_id: self._card.name}),
            block,
            self.back(),
        ]

    async def _challenge(self, game: Plugin) -> None:
        match = await self.store.write(post.challenge, game.name, self.me, self._player_id)
        await self.go(f"/play/{match.id}")

    async def _block(self) -> None:
        is_blocked = not self._card.is_blocked
        await self.store.write(post.block, self.me, self._player_id, is_blocked)
        await self.load()
        self.notice = f"{self._card.name} is {'blocked' if is_blocked else 'unblocked'}."

    def view(self) -> Nodes:
        feats = Chapter("Feats", self._honours(), is_prose=True)
        return [Chapters([Chapter(self.title, self._figures()), feats])]

    def _figures(self) -> Nodes:
        card = self._card
        titles, feats = counted(len(card.titles), "title"), counted(len(card.feats), "feat")
        held = f"Daily streak {card.streak}, {titles}, {feats}"
        found: list[Node] = [
            Paragraph(say("[strong]{name}[/]  {held}", name=card.name, held=plain(held)))
        ]
        if card.against:
            tallies = "; ".join(
                f"{name} {won} won, {lost} lost" for name, won, lost in card.against
            )
            found.append(Paragraph(say("[accent]You against them:[/] {all}", all=value(tallies))))
        figures = [_figures_at(game, record) for game, record in card.records.items()]
        for at in range(0, len(figures), 2):
            first, *second = figures[at : at + 2]
            found.append(Pair([first], second) if second else first)
        for game, record in card.records.items():
            if record.recent and game.ladders[0].ranked_by is RankedBy.BEST_GAME:
                found.append(Bars(f"Recent {game.title} scores", record.recent))
        return [*found, _daily_figures(card.daily)] if card.daily.days else found

    def _honours(self) -> Nodes:
        card, every = self._card, honours.every_feat(self.store.games)
        sentence = "[value]Champion[/] of {of}, {contest}"
        titles = [
            Paragraph(say(sentence, of=plain(one.of), contest=plain(one.contest)))
            for one in card.titles[:TITLES_SHOWN]
        ]
        feats = [
            (
                value(f"* {feat.title}") if key in card.feats else plain(f"  {feat.title}"),
                f"For {feat.earned_by}",
            )
            for key, feat in sorted(every.items(), key=lambda pair: pair[0] not in card.feats)
        ]
        return [*titles, Definitions(feats)]


def _figures_at(game: Plugin, record: Record) -> Figures:
    standing = record.this_season[game.ladders[0]]
    figures = [
        *games.screens_of(game).facts(record),
        ("Accuracy", "-" if record.accuracy is None else f"{record.accuracy:.0%}"),
        ("Rank this season", standing.rank if standing else "-"),
    ]
    return Figures(figures, game.title)


def _daily_figures(daily: DailyRecord) -> Figures:
    figures: list[tuple[str, object]] = [
        ("Days played", daily.days),
        ("Days won", daily.days_won),
        ("Beat the coach", daily.days_over_par),
        ("Average", margins.briefly(round(daily.average_margin or 0))),
        ("Best", margins.briefly(daily.best_margin or 0)),
        ("Rank this season", daily.rank or "-"),
    ]
    return Figures(figures, "The Daily")
