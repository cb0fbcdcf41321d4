"""What playing any game has in common: moving, being taught, asking the coach, and leaving."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Concatenate, ParamSpec

from door.call.call import Call
from door.errors import Refusal
from door.matches import attendance, play, storage
from door.matches.match import Match, Phase
from door.rules.game import RESIGN, Action, Illegal
from door.screens import games, match_words, variants
from door.screens.screen import HOME, Jump, Screen, open_screen
from door.store.transaction import Transaction
from door.term.keys import Key
from door.view.frame import Binding, Listed, Panel
from door.view.nodes import Menu, Nodes, Shareable, Title
from door.view.text import Text

COACHED = "Advice marks this game as coached, for all to see. Ask?"

P = ParamSpec("P")


class MatchScreen(Screen):
    _cached_for: Match | None = None
    _cached: tuple[int | None, bool] = None, False

    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call)
        self.match, self.game = match, games.screens_of(match.game)
        self.title = match.title

    @classmethod
    async def open(cls, call: Call, *words: object) -> Screen:
        [match_id] = words
        assert isinstance(match_id, int)
        match = await call.store.write(attendance.resume, match_id, call.player.id)
        if match is None:
            raise Refusal("That table has closed.")
        if match.phase is Phase.OVER and (match.is_void or match.place_of(call.player.id) is None):
            # The result screen has its own rules of access.
            return await open_screen(call, f"/games/{match.id}")
        kind: type[MatchScreen] = resolve_name(games.screens_of(match.game).screen)
        return kind(call, match)

    @property
    def place(self) -> int | None:
        """None for a caller who is only watching, or has resigned."""
        return self._place_and_turn()[0]

    @property
    def is_result(self) -> bool:
        return self.match.phase is Phase.OVER

    @property
    def is_own_turn(self) -> bool:
        return self._place_and_turn()[1]

    def _place_and_turn(self) -> tuple[int | None, bool]:
        """Every binding asks, so it is worked out once for each state of the match."""
        if (match := self.match) is not self._cached_for:
            place = match.place_of(self.me) if match.is_playing(self.me) else None
            turn = match.decision
            is_own_turn = bool(turn and not turn.is_paused and turn.place == place)
            self._cached_for, self._cached = match, (place, is_own_turn)
        return self._cached

    def share(self) -> Shareable | None:
        return match_words.to_share(self.match)

    def on_close(self) -> None:
        if self.match.phase is not Phase.OVER:
            self.store.post(attendance.step_away, self.match.id, self.me)

    # Moving

    def take(self, match: Match) -> None:
        """Adopt a newer state of the match."""
        self.match = match

    async def act(self, action: Action) -> None:
        try:
            await self.command(play.act, action)
        except Illegal as illegal:
            raise self.game.refusal(illegal, self.match) from illegal
        self._learn(action.verb)

    async def command(
        self,
        command: Callable[Concatenate[Transaction, int, int, P], Match],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run a command of `matches` on this match, as this player, and show what it gives."""
        self.is_awaiting_a_result = True
        try:
            self.take(await self.store.write(command, self.match.id, self.me, *args, **kwargs))
        except (Refusal, Illegal) as refusal:
            if isinstance(refusal, storage.Unreadable):
                await self.store.write(storage.find_or_retire, self.match.id)
            # Another process's move may be the cause. Seen later, it would clear the notice.
            await self.look_again()
            raise
        finally:
            self.is_awaiting_a_result = False

    async def look_again(self) -> None:
        """Fetch the match afresh after a refusal."""

    # A first game

    def tip(self) -> Text:
        learned, name = self.call.player.options.learned, self.match.game.name
        if name in learned or not self.is_own_turn:
            return ()
        lessons = self.game.lessons(self.match)
        return next((one.tip for one in lessons if f"{name} {one.verb}" not in learned), ())

    def _learn(self, verb: str) -> None:
        learned, game = self.call.player.options.learned, self.match.game
        lesson = f"{game.name} {verb}"
        if game.name in learned or lesson in learned or verb not in game.rules.letters:
            return
        done = {*learned, lesson}
        every = {f"{game.name} {one}" for one in game.rules.letters}
        if every <= done:  # The game's name then stands for all of its lessons.
            done = (done - every) | {game.name}
        self.call.note_options(learned=sorted(done))

    # The coach

    def coach(self, advise: Callable[[], Awaitable[None]]) -> Binding:
        """Where no coach is allowed, the key is not listed, and pressing it says why."""
        objection = play.objection_to_coaching(self.match, self.call.settings)
        listed = Listed.ALWAYS if self.is_own_turn and not objection else Listed.NEVER
        why = "Ask for the odds; this marks the game as coached"
        return Binding("C", "Coach", partial(self._ask_the_coach, advise), why, listed=listed)

    async def _ask_the_coach(self, advise: Callable[[], Awaitable[None]]) -> None:
        if objection := play.objection_to_coaching(self.match, self.call.settings):
            raise objection
        await advise()

    async def accepts_the_mark(self) -> bool:
        """Whether the player agrees to the game being marked as coached. It is asked once."""
        seat = self.match.seats[play.own_place(self.match, self.me)]
        if not seat.was_coached and await self.confirm(COACHED):
            await self.command(play.mark_as_coached)
            return True
        return bool(seat.was_coached)

    # Leaving

    def leaving(self, kept: str, giving_up: Callable[[], str]) -> list[Binding]:
        """Q never costs anything, however often it is pressed. Giving up is a key of its own."""

        def choices() -> Panel:
            items = [
                Binding("Q", "Leave", self.close, kept, menu="leave"),
                Binding("Y", "Give up", self.give_up, giving_up(), menu="leave", is_costly=True),
                Binding("N", "Play on", self.close_panel, menu="leave"),
            ]
            return Panel("Leave this game?", [Menu("leave", is_explained=True)], items)

        why = "Leave the game for later, or give it up"
        return [Binding("Q", "Leave", partial(self.open_panel, choices), why)]

    def to_the_menu(self, also: Sequence[str] = (Key.ESCAPE,)) -> Binding:
        why = "Go to the main menu, and keep this game for later"
        return Binding("M", "Menu", _go_home, why, also=also, listed=Listed.IN_HELP)

    async def give_up(self) -> None:
        self.close_panel()
        # The game may have ended while the caller was deciding.
        if self.place is not None and self.match.phase is Phase.PLAYING:
            await self.act(RESIGN)


def _go_home() -> None:
    raise Jump(HOME)


class Joining(Screen):
    """Where an invitation's link leads. It gives way to the game once its rules are agreed."""

    title = "Invitation"

    def __init__(self, call: Call, token: str) -> None:
        super().__init__(call)
        self._token = token

    async def load(self) -> None:
        from door.matches import links

        match = await self.store.read(links.leads_to, self._token)
        is_new = match and not match.is_playing(self.me)
        self._differences = variants.differences(self, match) if match and is_new else []
        if not self._differences:
            await self._join()

    async def _join(self) -> None:
        from door.matches import links

        self.replace(f"/play/{await self.store.write(links.use, self._token, self.me)}")

    def bindings(self) -> Sequence[Binding]:
        return [Binding("Y", "Play by these", self._join, is_main=True), self.back()]

    def view(self) -> Nodes:
        return [Title(self.title), *self._differences]
