"""At a Zilch table, seated or watching: before, during and after the game."""

import asyncio
from collections.abc import Callable

from door.call.call import GAME_IS_KEPT, Call
from door.errors import Refusal
from door.games.zilch.rules import seating, turns
from door.games.zilch.rules.table import SEATS, Deed, Phase, Seat, Table
from door.games.zilch.screens import cameras, hints, words
from door.games.zilch.screens.narration import narrate
from door.games.zilch.screens.overlay import ScoringCard
from door.games.zilch.screens.player_menu import PlayerMenu
from door.games.zilch.screens.scene import SEAT_KEYS
from door.games.zilch.screens.watch import Watch
from door.limits import Allowances
from door.players.players import Options
from door.store.transaction import Transaction
from door.store.zilch import decisions, lobby, tables
from door.store.zilch.tables import Snapshot
from door.term.canvas import Canvas
from door.term.keys import Key
from door.term.transcript import Page
from door.text import tidy
from door.ui.kit.chrome import HELP, Hints
from door.ui.kit.field import Field
from door.ui.review import ReviewScreen
from door.ui.screen import Screen

LONGEST_REMARK = 60
SEAT_IS_KEPT = "Call back soon: a table with nobody at it waits five minutes."
DIE_KEYS = tuple("123456")
SIDEWAYS = {Key.RIGHT.value: 1, Key.LEFT.value: -1}

_remarks = Allowances(3, 10)


class TableScreen(Screen):
    takes_clicks = True

    def __init__(self, call: Call, snapshot: Snapshot) -> None:
        super().__init__(call)
        self.watch = Watch(call, snapshot)

    @property
    def table(self) -> Table:
        return self.watch.snapshot.table

    @property
    def seat(self) -> Seat | None:
        return None if self.watch.place is None else self.table[self.watch.place]

    async def run(self) -> None:
        try:
            await super().run()
        except asyncio.CancelledError:
            # The table should hear of a dropped line now, and not at its next deadline.
            self.call.switchboard.lease.sign_off(self.call.id)
            self.store.post(tables.attend, self.watch.snapshot.id)
            raise
        finally:
            self.watch.stop()
            self.call.reassurance = GAME_IS_KEPT

    async def enter(self) -> None:
        """Catch up with whatever happened before the watch began."""
        self.activity = "Playing Zilch" if self.seat else "Watching Zilch"
        self.call.reassurance = SEAT_IS_KEPT if self.seat else GAME_IS_KEPT
        self.watch.take(await self.store.read(tables.load, self.watch.snapshot.id))

    def hints(self) -> Hints:
        return hints.at_table(self.table, self.seat, has_coach=self.call.settings.coach)

    def prompt_hints(self) -> Hints:
        """Fewer on another's turn, as a transcript repeats them after every line."""
        offered = self.live_hints()
        if self.table.is_under_way and self.watch.place != self.table.current:
            return tuple(hint for hint in offered if hint in (hints.SIT, hints.HURRY, HELP))
        return offered

    def keypad_hints(self) -> Hints:
        """The main buttons stay where they are between turns, under the thumb."""
        is_playing = self.seat and self.table.is_under_way
        return tuple(
            dict.fromkeys((*(hints.WITH_THE_DICE if is_playing else ()), *self.live_hints()))
        )

    def draw(self, canvas: Canvas) -> None:
        if self.table.phase is Phase.OVER:
            camera = cameras.winners
        elif self.table.phase is Phase.WAITING:
            camera = cameras.whole_table
        else:
            camera = cameras.CAMERAS[self.call.player.options.camera]
        camera(canvas, self.watch.scene())

    def tell(self, page: Page) -> None:
        narrate(page, self.watch.scene(), self.call.player.options.camera)

    async def press(self, key: str) -> None:
        if key == "T":
            await self._talk()
        elif key == "P":
            await PlayerMenu(self).run()
        elif key == "I":
            card = ScoringCard(self)
            await card.run()
            if card.key in (*DIE_KEYS, "A", "R", "S") and self.table.is_under_way:
                await self.press(card.key)
        elif key == "Q":
            await self.leave(asking_on=self)
        elif self.table.phase is Phase.OVER:
            await self._press_afterwards(key)
        elif self.table.phase is Phase.WAITING:
            await self._press_before(key)
        else:
            await self._press_during(key)

    async def act(self, rule: Callable[[Table, int], Table]) -> None:
        await self._command(lambda tx, table_id, player: tables.act(tx, table_id, player, rule))

    async def stand_or_sit(self, *, asking_on: Screen) -> None:
        if self.seat and self.seat.is_standing:
            await self.act(seating.sit)
            return
        price = words.price_of_standing(self.table, self.watch.place)
        if not price or await asking_on.confirm(f"Stand, and {price}?"):
            await self.act(seating.stand)

    async def leave(self, *, asking_on: Screen) -> None:
        if self.seat and self.table.phase is Phase.WAITING:
            await self.act(seating.leave)
        elif self.seat and self.table.is_under_way:
            if not await asking_on.confirm(words.resigning_question(self.table)):
                return
            await self.act(seating.resign)
        self.is_done = True

    async def _press_before(self, key: str) -> None:
        if key == "S":
            await self._command(tables.start)
        elif key == "C":
            await self.act(lambda table, _: lobby.add_computer(table))
        elif key == "X":
            await self.act(lambda table, _: lobby.remove_computer(table))
        elif key in tuple(SEAT_KEYS):
            await self.act(lambda table, place: seating.move(table, place, SEAT_KEYS.index(key)))
        elif key in SIDEWAYS:
            await self.act(lambda table, place: _shuffle_along(table, place, SIDEWAYS[key]))

    async def _press_during(self, key: str) -> None:
        if key in DIE_KEYS:
            await self.act(lambda table, place: turns.toggle(table, place, DIE_KEYS.index(key)))
        elif key == "A":
            await self.act(turns.select_best)
        elif key in ("R", "S"):
            await self._command(tables.roll if key == "R" else tables.stop)
            if (latest := self.table.happenings[-1]).deed is Deed.WARNED:
                self.notice = words.warning(latest.dice)
        elif key == "C":
            table_id = self.watch.snapshot.id
            self.notice = await self.store.write(tables.advise, table_id, self.call.player.id)
        elif key == "U":
            await self.stand_or_sit(asking_on=self)
        elif key == " ":
            await self.act(lambda table, _: turns.hurry(table))
        elif key == Key.ESCAPE:
            await self.call.set_options(self.call.player.options._replace(camera=Options().camera))

    async def _press_afterwards(self, key: str) -> None:
        if key == "N":
            following = await self.store.write(
                lobby.rematch, self.call.player.id, self.watch.snapshot
            )
            self.watch.stop()
            self.watch = Watch(self.call, following)
            await self.enter()
            self.call.terminal.redraw()
        elif key == "V" and (place := self.watch.place) is not None:
            review = await self.store.read(
                decisions.review_of, self.watch.snapshot.id, self.table, place
            )
            await ReviewScreen(self.call, review).run()
        elif key in (Key.ENTER, Key.ESCAPE):
            self.is_done = True

    async def _command(self, command: Callable[[Transaction, int, int], Snapshot]) -> None:
        self.watch.take(
            await self.store.write(command, self.watch.snapshot.id, self.call.player.id)
        )

    async def _talk(self) -> None:
        player = self.call.player
        if said := tidy(await self.ask(Field("Say:", LONGEST_REMARK))):
            if not _remarks[player.id].spend():
                raise Refusal("Not so fast: three remarks in ten seconds is the limit.")
            topic = tables.talk_topic(self.watch.snapshot.id)
            await self.store.write(Transaction.broadcast, topic, (player.id, player.name, said))


def _shuffle_along(table: Table, place: int, direction: int) -> Table:
    """To the next vacant seat that way, as the screen shows it."""
    step = direction if place < cameras.SEATS_A_SIDE else -direction
    around = ((place + step * distance) % SEATS for distance in range(1, SEATS))
    return seating.move(table, place, next((p for p in around if not table.seats[p]), place))
