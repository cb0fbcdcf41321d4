"""At a Zilch table, seated or watching: before, during and after the game."""

from door.core import absence
from door.core.absence import SIT, STAND, Attendance
from door.core.game import RESIGN, Action, Illegal
from door.errors import Refusal
from door.games.zilch import SEATS, coach
from door.games.zilch.rules import legality, turns
from door.games.zilch.rules.position import position_at
from door.games.zilch.rules.state import (
    ROLL,
    SELECT,
    STOP,
    ZilchRefusal,
    ZilchState,
)
from door.games.zilch.screens import cameras, hints, transcript, words
from door.games.zilch.screens.overlay import ScoringCard
from door.games.zilch.screens.player_menu import PlayerMenu
from door.games.zilch.screens.scene import Scene
from door.games.zilch.screens.seats import SEAT_KEYS, SEATS_A_SIDE
from door.games.zilch.screens.table_menu import TableMenu
from door.matches import coaching, deadlines, lobby, play, seating
from door.matches.match import Phase
from door.players.players import Options
from door.term.keys import Key
from door.term.transcript import Page
from door.ui.at_table import AtTable
from door.ui.chances import chance_line
from door.ui.coach import accepts_the_mark
from door.ui.kit.hints import COACH, HELP, Hints
from door.ui.kit.layout import Part, Stack
from door.ui.match_words import short
from door.ui.screen import Screen

DIE_KEYS = tuple("123456")
PLACES = {key: place for place, key in enumerate(SEAT_KEYS)}
SIDEWAYS = {Key.RIGHT.value: 1, Key.LEFT.value: -1}


class TableScreen(AtTable):
    @property
    def state(self) -> ZilchState:
        state: ZilchState = self.match.state
        return state

    @property
    def attendance(self) -> Attendance | None:
        """The caller's, during a game that they are in."""
        if self.watch.place is None or self.match.phase is not Phase.PLAYING:
            return None
        return self.match.register[self.watch.place]

    def scene(self) -> Scene:
        watch = self.watch
        match = self.recap or self.match
        scene = Scene(
            self.gallery,
            self.columns,
            match,
            None,
            match.recent,
            watch.talk(),
            is_slow=self.call.is_slow,
        )
        if self.recap:
            return scene
        return scene._replace(
            place=watch.place,
            reports=watch.reports,
            seconds_left=watch.seconds_left(),
            steam=watch.steam(),
            tumble=watch.tumble,
            placing=watch.placing,
            has_keyboard=self.call.line.has_keyboard,
            rating_changes=watch.rating_changes,
        )

    def hints(self) -> Hints:
        if self.recap:
            return (hints.SKIP,)
        has_coach = not coaching.objection(self.match, self.call.settings)
        return hints.at_table(
            self.match,
            self.watch.place,
            has_played=self.has_played,
            has_coach=has_coach,
            waiting=len(self.next_waiting),
        )

    def prompt_hints(self) -> Hints:
        """Fewer on another's turn, as a transcript repeats them after every line."""
        offered = self.live_hints()
        if self.match.table and self.match.decision and not self.is_own_move:
            return tuple(hint for hint in offered if hint in (hints.SIT, hints.HURRY, HELP))
        return offered

    def keypad_hints(self) -> Hints:
        """The buttons stay where they are between turns, so a repeated tap hits no other."""
        if not self.attendance:
            return self.live_hints()
        hurry = [hints.HURRY] * any(seat.computer for seat in self.match.seats.values())
        coach = [COACH] * (not coaching.objection(self.match, self.call.settings))
        return tuple(dict.fromkeys((*hints.WITH_THE_DICE, *hurry, *coach, *self.live_hints())))

    def rows_held_below(self) -> int:
        """The footer changes with every turn, and the table should keep still."""
        return 2

    def content(self) -> Part:
        if self.match.state is None:
            return cameras.waiting_room(self.scene())
        if self.match.phase is Phase.OVER:
            return cameras.winners(self.scene())
        view = cameras.CAMERAS[self.call.player.options.camera](self.scene())
        return Stack(view, self._chance_line()) if self.watch.chances else view

    def tell(self, page: Page) -> None:
        for report in self.recapped if self.match.seats else ():
            page.report(self.match.game.screens.describe(self.match, report), report.serial)
        transcript.tell(page, self.scene(), self.call.player.options.camera)
        for line in self._chance_line().lines(page.columns):
            page.say(line)

    def _chance_line(self) -> Part:
        return chance_line(self.match, self.watch.chances, self.columns)

    async def press(self, key: str) -> None:
        if key == "P":
            await PlayerMenu(self).run()
        elif key == "I":
            card = ScoringCard(self)
            await card.run()
            if card.key in (*DIE_KEYS, "A", "R", "S") and self.match.phase is Phase.PLAYING:
                await self.press(card.key)
        elif key == "Q" and not self.match.pace.has_table:
            self.is_done = True
        elif key == "Q":
            await self.leave(asking_on=self)
        elif key == "T" or self.match.phase is Phase.OVER:
            await super().press(key)
        elif self.match.phase is Phase.WAITING:
            await self._press_while_waiting(key)
        else:
            await self._press_while_playing(key)

    async def stand_or_sit(self, *, asking_on: Screen) -> None:
        if self.attendance and self.attendance.is_standing:
            await self.act(SIT)
            return
        price = words.price_of_standing(self.match, self.watch.place)
        if not price or await asking_on.confirm(f"Stand, and {price}?"):
            await self.act(STAND)

    async def leave(self, *, asking_on: Screen) -> None:
        if self.watch.place is not None and self.match.phase is Phase.WAITING:
            await self.command(seating.leave)
        elif self.attendance:
            if not await asking_on.confirm(words.resigning_question(self.match)):
                return
            if self.attendance:  # Unless the game ended while they thought about it.
                await self.act(RESIGN)
        self.is_done = True

    async def _press_while_waiting(self, key: str) -> None:
        place = PLACES.get(key)
        if self.watch.place is None and (key == "J" or place is not None):
            await self.command(lobby.join, place)
            await self.enter()
        elif key == "S":
            await self._start()
        elif key == "O" and self.watch.place == self.match.opener:
            await TableMenu(self).run()
        elif key == "C":
            await self.command(seating.add_computer)
        elif key == "X":
            await self.command(seating.remove_computer)
        elif place is not None:
            seat = self.match.seats.get(place)
            if seat and seat.computer:
                await self.command(seating.remove_computer, place)
            else:
                await self.command(seating.move, place)
        elif key in SIDEWAYS:
            await self.command(seating.move, self._next_vacancy(SIDEWAYS[key]))

    async def _start(self) -> None:
        seats = self.match.seats.values()
        absent = [short(seat.name) for seat in seats if seat.is_pending or seat.is_dropped]
        could_start = len(seats) - len(absent) > 1 and self.watch.place is not None
        if absent and could_start:
            who = absent[0] if len(absent) == 1 else f"{absent[0]} and the others"
            if not await self.confirm(f"Start without {who}?"):
                return
        await self.command(seating.start)

    async def _press_while_playing(self, key: str) -> None:
        if key in DIE_KEYS:
            await self._select(*set(self.state.turn.selected) ^ {DIE_KEYS.index(key)})
            self.notice = words.mistaken_key(self.state.turn, DIE_KEYS.index(key))
        elif key == hints.PICK.on_click:
            self.notice = "Touch a die, or press the key that is written under it."
        elif key == "A":
            await self._select(*turns.most_points(self.state.turn))
        elif key in ("R", "S"):
            await self._decide(ROLL if key == "R" else STOP)
        elif key == "C":
            await self._ask_the_coach()
        elif key == "U":
            await self.stand_or_sit(asking_on=self)
        elif key == " " and self.match.table:
            await self.command(deadlines.hurry)
        elif key == Key.ESCAPE:
            await self.call.set_options(self.call.player.options._replace(camera=Options().camera))
        else:
            await super().press(key)

    async def _select(self, *positions: int) -> None:
        await self.act(Action(SELECT, tuple(sorted(positions))))

    async def _decide(self, action: Action) -> None:
        objection, turn = self._objection(action), self.state.turn
        if objection and objection.reason is ZilchRefusal.IDLE_DICE:
            await self._select(
                *(at for at in turn.selected if turn.dice[at] not in objection.numbers)
            )
            raise Refusal(words.refusal(objection, self.match))
        behind = words.points_behind(self.state) or 0
        is_losing = action == STOP and not objection and behind > 0
        if not is_losing or await self.confirm(f"Stop {behind} behind, and lose?"):
            await self.act(action)

    async def _ask_the_coach(self) -> None:
        """It selects the dice that it would keep."""
        if objection := coaching.objection(self.match, self.call.settings):
            raise objection
        if illegal := self._objection(Action(SELECT)):
            raise self.match.game.screens.refusal(illegal, self.match)
        position = position_at(self.state)
        if not await accepts_the_mark(self, self.match):
            return
        choice, advice = coach.advise(position)
        await self.command(coaching.mark)
        await self._select(*self.state.turn.positions_of(choice.keep))
        self.notice = advice

    def _objection(self, action: Action) -> Illegal | None:
        place = play.own_place(self.match, self.call.player.id)
        rules, register = self.match.game.rules, self.match.register
        away = absence.objection(rules, self.state, register, place, action)
        return away or legality.objection(self.state, place, action)

    def _next_vacancy(self, direction: int) -> int:
        """That way, as the screen shows the table."""
        place = play.own_place(self.match, self.call.player.id)
        step = direction if place < SEATS_A_SIDE else -direction
        around = ((place + step * distance) % SEATS for distance in range(1, SEATS))
        return next((other for other in around if other not in self.match.seats), place)
