"""The lobby of a game for several: what can be played now, and the open tables, live."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from door.call.call import Call
from door.errors import Refusal
from door.matches import fair_play, lobby, post, summaries, topics
from door.matches.match import Match, Phase
from door.players import contacts
from door.plugin import Variant, name_of_variant
from door.scores import contests
from door.screens import games, times, variants
from door.screens.screen import NO_SUCH_SCREEN, Screen
from door.text import folded
from door.view.frame import Binding, Field, Listed, Panel
from door.view.nodes import Figures, Menu, Node, Nodes, Paragraph, Prompt, Section, Title

TABLES_A_PAGE = 8
LONGEST_NAME = 80
ANYBODY = 0


async def pick_player(screen: Screen, title: str, prompt: str, advice: str) -> int | None:
    """Ask for a player. Returns their id, `ANYBODY` for no name, or None on backing out."""
    names, outer = await screen.store.read(contacts.recent_callers, screen.me), screen.panel
    field = Field(prompt, LONGEST_NAME, suggestions=names, suggestions_title="Recent callers")
    screen.panel = lambda: Panel(title, [Paragraph(advice), Prompt()])
    try:
        while typed := await screen.ask(field):
            try:
                return (await screen.store.read(contacts.named, typed)).id
            except Refusal as refusal:
                screen.notice = str(refusal)
                likely = (name for name in names if folded(name).startswith(folded(typed)))
                field = field._replace(text=next(likely, ""))
    finally:
        screen.panel = outer
    return None if typed is None else ANYBODY


class Lobby(Screen):
    def __init__(self, call: Call, name: str) -> None:
        super().__init__(call)
        if name not in self.store.games or self.store.games[name].most_seats == 1:
            raise Refusal(NO_SUCH_SCREEN)
        self._game, self._page = self.store.games[name], 0
        self.title, self.activity = self._game.title, f"In the {self._game.title} lobby"

    def topics(self) -> Iterable[str]:
        return [topics.LOBBY_TOPIC]

    async def load(self) -> None:
        name, first = self._game.name, self._page * TABLES_A_PAGE + 1
        unfinished = await self.store.read(summaries.unfinished, self.me)
        self._left_off = [one for one in unfinished if one.game == name and one.was_left_off]
        self._cup_games = [one for one in unfinished if one.is_cup]
        self._is_in_the_cup = await self.store.read(summaries.is_in_the_cup, self.me)
        self._tables, self._highest = await self.store.read(
            lobby.tables, name, self.me, first, first + TABLES_A_PAGE - 1
        )
        self._waiting = await self.store.read(lobby.first_open, name, self.me)

    def view(self) -> Nodes:
        tables: list[Node] = []
        if self._tables or self._page:
            tables.append(Section("Tables", [Menu("tables")]))
        return [Title(self.title), Menu("ways"), *tables, *games.screens_of(self._game).ornament()]

    def bindings(self) -> Sequence[Binding]:
        tables = [self._table(match) for match in self._tables]
        if self._page or self._highest > TABLES_A_PAGE:
            tables.append(Binding("+", "More tables", self._next_page, menu="tables"))
        return [*self._ways_to_play(), *tables, self.back()]

    def _ways_to_play(self) -> list[Binding]:
        """The ways that need no other caller come before opening a table."""
        game, ways = self._game, []
        for one in self._left_off[:1]:
            name = "Back to your table" if one.is_at_table else "Resume your game"
            ways.append(self.link("R", name, f"/play/{one.match_id}", "The latest that you left"))
        if waiting := self._waiting:
            host = waiting.seats[waiting.opener].name
            why = "A seat with whoever is waiting"
            state = f"{host} is waiting{self._rules_note(waiting)}"
            ways.append(Binding("J", "Join a game", partial(self._join, waiting), why, state))
        if game is contests.cup_game(self.store.games) and not self.call.player.is_guest:
            state = "you are in" if self._is_in_the_cup else "finds you opponents"
            state = "your move" if any(one.is_own_move for one in self._cup_games) else state
            why = "The door pairs its members, for games by post"
            ways.append(self.link("U", "The Cup", "/cup", why, state=state))
        if game.everyday_computers:
            why, state = "Two computers, and no clock", "starts at once"
            ways.append(Binding("C", "Play the computers", self._play_computers, why, state))
        if game.master:
            master = partial(self._begin, lobby.play_computers, [game.master])
            why = "One against one, and no clock"
            ways.append(Binding("M", "Play the Master", master, why, "knows the odds"))
        if game.has_post:
            why = "Take turns with somebody who is not on now"
            ways.append(Binding("P", "By post", self._challenge, why, "over several days"))
        open_table = partial(self._begin, lobby.open_table)
        why = "Wait there for anybody, or invite friends"
        ways.append(Binding("N", "Open a table", open_table, why, "with people on now"))
        if known := game.variants(self.call.settings):
            name = self._rules_chosen()
            is_rated = game.is_boards_own(known[name], self.call.settings)
            why = "For the games that you start from here"
            state = name if is_rated else f"{name}, not rated"
            choose = partial(variants.choose, self, game, self._choose_rules)
            ways.append(Binding("H", "House rules", choose, why, state))
        why = "Open a table, and invite a friend"
        shortcuts = [Binding("I", "", self._invite, why, listed=Listed.IN_HELP)]
        if not waiting:
            join = partial(self._play, lobby.join_any)
            shortcuts.append(Binding("J", "", join, listed=Listed.NEVER))
        return [*(way._replace(menu="ways") for way in ways), *shortcuts]

    def _table(self, match: Match) -> Binding:
        key = str(((match.table or 0) - 1) % TABLES_A_PAGE + 1)
        go = partial(self._join_or_watch, match.id)
        if match.phase is Phase.WAITING:
            go = partial(variants.once_agreed, self, match, go)
        if not match.seats:
            name = f"Table {match.table}, private"
            return Binding(key, name, go, "By invitation only", menu="tables")
        names = [seat.name for seat in match.seats.values() if not seat.has_resigned]
        doing, verb = ("waiting", "Join") if match.phase is Phase.WAITING else ("playing", "Watch")
        name = f"Table {match.table}, {len(names)} of {self._game.most_seats}, {doing}"
        state = ", ".join(names) + self._rules_note(match)
        return Binding(key, name, go, f"{verb} this table", state, "tables")

    async def _play(self, opening: Callable[..., Match], *details: object) -> None:
        match = await self.store.write(opening, self._game.name, self.me, *details)
        await self.go(f"/play/{match.id}")
        self.cursor.lit = 0

    def _rules_note(self, match: Match) -> str:
        is_house = fair_play.has_house_rules(match, self.call.settings)
        return f" ({name_of_variant(self._game, match.options)})" if is_house else ""

    def _rules_chosen(self) -> str:
        """The name of the caller's rules, or of the board's own if theirs have been removed."""
        known = self._game.variants(self.call.settings)
        chosen = self.call.player.options.variants.get(self._game.name)
        return chosen if chosen in known else next(iter(known), "")

    async def _choose_rules(self, name: str, variant: Variant) -> None:
        """The board's own rules are stored as no choice, so the caller follows a later change."""
        chosen = {**self.call.player.options.variants, self._game.name: name}
        if name == next(iter(self._game.variants(self.call.settings))):
            del chosen[self._game.name]
        await self.call.set_options(variants=chosen)
        self.cursor.lit = 0
        screens = games.screens_of(self._game)
        if found := screens.differences({"variant": variant}, self.call.settings):
            told: Nodes = [
                Paragraph("You have chosen these. How they differ from the board's own:"),
                Figures(found),
            ]
            self.open_panel(lambda: Panel(f"{name} rules", told))

    async def _begin(self, opening: Callable[..., Match], *details: object) -> None:
        variant = self._game.variants(self.call.settings).get(self._rules_chosen())
        await self._play(opening, *details, variant)

    async def _join(self, waiting: Match) -> None:
        if fair_play.has_house_rules(waiting, self.call.settings):
            await variants.once_agreed(self, waiting, partial(self._join_or_watch, waiting.id))
        else:
            await self._play(lobby.join_any)

    async def _play_computers(self) -> None:
        await self._begin(lobby.play_computers, random.sample(self._game.everyday_computers, 2))

    async def _join_or_watch(self, match_id: int) -> None:
        why_not = ""
        try:
            await self.store.write(lobby.join, match_id, self.me)
        except Refusal as refusal:
            why_not = str(refusal)
        await self.go(f"/play/{match_id}", why_not)
        self.cursor.lit = 0

    async def _invite(self) -> None:
        advice = "At the table, you can invite more."
        if guest := await pick_player(self, "Invite", "Player:", advice):
            await self._begin(lobby.open_for, guest)

    async def _challenge(self) -> None:
        _, seconds = self._game.terms_by_post(self.call.settings)
        advice = (
            f"You take turns as you call, with {times.span(seconds)} for each move. "
            "Name a player, or leave it empty to challenge anybody."
        )
        known, name = self._game.variants(self.call.settings), self._rules_chosen()
        if known and not self._game.is_boards_own(known[name], self.call.settings):
            advice += f" It will be by the {name} rules, and not rated."
        if (opponent := await pick_player(self, "By post", "Opponent:", advice)) is not None:
            await self._begin(post.challenge, opponent or None)

    async def _next_page(self) -> None:
        is_last = (self._page + 1) * TABLES_A_PAGE >= self._highest
        self._page = 0 if is_last else self._page + 1
        self.cursor.lit = 0
        await self.load()
