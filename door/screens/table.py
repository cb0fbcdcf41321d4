"""At a table, seated or watching: before, during and after a game for several. It is live."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from door.background import in_background
from door.call.call import GAME_IS_KEPT, Call
from door.errors import Refusal
from door.matches import (
    access,
    deadlines,
    notices,
    post,
    replay,
    storage,
    summaries,
    talk,
    topics,
)
from door.matches.match import Match, Phase, Report
from door.rules.absence import AbsenceEvent
from door.rules.game import Chances, Event
from door.scores import results
from door.scores.results import Placing
from door.screens import games, match_words, table_panels, talking, times, waiting_room
from door.store.transaction import Broadcast
from door.term.keys import Key
from door.text import counted
from door.view import nodes
from door.view.frame import Binding, Listed, Panel
from door.view.nodes import Node, Nodes, Paragraph, Talk, Title
from door.view.text import Text, plain, say, value

REPORTS_KEPT = 40
RECAP_SECONDS = 1.0
RETRY_SECONDS = 1.0
SECOND_RING_SECONDS = 0.3
HURRY_UP_SECONDS = 10
SEAT_IS_KEPT = "Call back soon: your seat is kept, but the game goes on."
YOUR_TURN = "It is your turn!"

log = logging.getLogger(__name__)


class TableScreen(table_panels.Seated):
    rest_seconds = 0

    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call, match)
        self.reports: deque[Report] = deque(match.recent, REPORTS_KEPT)
        self._recap: Match | None = None  # A moment of the opponent's last visit, while it replays.
        self._chances: Chances | None = None
        self._ending: tuple[Placing | None, dict[int, int]] | None = None
        self._waiting_games: list[int] = []  # Others by post, in which it is this player's move.
        self._enforcing: asyncio.Task[None] | None = None
        self._enforced_at = -math.inf
        self._signalled_turn: int | None = None
        self._is_stale = self._has_shown_ending = False
        self._cup_points: int | None = None

    # Keeping up

    def topics(self) -> Iterable[str]:
        return topics.match_topic(self.match.id), topics.talk_topic(talk.room_of(self.match))

    async def load(self) -> None:
        """Remarks are read here and never broadcast, as only the store knows who may hear them."""
        read, self._is_stale = self.store.read, False
        match, self.remarks, self.blocked = await read(talk.at_table, self.match.id, self.me)
        self.take(match or storage.gone(self.match))
        match, self._is_stale = self.match, False
        if match.phase is Phase.OVER and match.seats:
            placing = await read(results.placing, match.id, self.me)
            if match.pace.is_cup:
                self._cup_points = await read(results.cup_points, match.id, self.me)
            self._ending = placing, await read(results.rating_changes, match.id)
        if not (match.pace.has_table or self.is_own_turn):
            self._waiting_games = [
                one.match_id
                for one in await read(summaries.unfinished, self.me)
                if one.is_by_post
                and one.is_own_move
                and not one.is_pending
                and one.match_id != match.id
            ]
        is_watching = match.decision and match.place_of(self.me) is None
        self._chances = (
            await in_background(match.game.rules.chances, match.state) if is_watching else None
        )

    async def look_again(self) -> None:
        with suppress(Refusal):
            await self.load()

    def catch_up(self, broadcast: Broadcast | None) -> bool:
        if broadcast is None:
            self._enforce_deadline()
        elif broadcast.topic != topics.match_topic(self.match.id):
            return False
        elif match := storage.patched(self.match, broadcast):
            self.take(match)
        elif storage.version_in(broadcast) > self.match.version:
            return False
        return not self._is_stale

    def take(self, match: Match) -> None:
        if match.version <= self.match.version:
            return
        before, self.match = self.match, access.as_seen_by(match, self.me)
        match, self._enforced_at = self.match, -math.inf
        has_changed_phase = before.phase is not match.phase
        has_ended = has_changed_phase and match.phase is Phase.OVER
        is_watching = match.decision and match.place_of(self.me) is None
        is_waiting_by_post = not (match.pace.has_table or self.is_own_turn)
        if has_ended or is_watching or is_waiting_by_post:
            self._is_stale = True  # Each of these shows something that only `load` fetches.
        if has_changed_phase:
            self.close_panel()
        if has_ended and self.place is not None and match.seats[self.place].has_won:
            log.info("%r won at %s", self.call.player.name, match.game.title)
        if not match.seats:  # It is void or damaged, and there is nobody for a report to name.
            self.reports.clear()
        known = self.reports[-1].serial if self.reports else 0
        fresh = [one for one in match.recent if one.serial > known]
        self.reports.extend(fresh)
        events = [one.event for one in fresh]
        if self.place is not None and Event(AbsenceEvent.TIMED_OUT, self.place) in events:
            self.call.announce("You ran out of time. Twice in a row, and you are stood up.")

    def next_change(self) -> float | None:
        """This is called after every change, so it also signals the caller's turn."""
        self._signal_turn()
        match, place = self.match, self.place
        is_on_the_clock = (
            place is not None and match.pace.has_table and match.deadline and match.decision
        )
        self.call.reassurance = (
            SEAT_IS_KEPT if is_on_the_clock and match.has_clock else GAME_IS_KEPT
        )
        if is_on_the_clock and place is not None and not match.register[place].is_standing:
            self.call.timekeeper.excuse_idling()  # The clock deals with absentees.
        if self._is_stale:
            return 0
        if match.deadline is None:
            return None
        left = match.deadline.seconds_left(time.time(), time.monotonic())
        if left <= 0:
            return max(0.05, self._enforced_at + RETRY_SECONDS - time.monotonic())
        return left % (60 if left > 3600 else 1) + 0.001

    def _enforce_deadline(self) -> None:
        deadline, now = self.match.deadline, time.monotonic()
        is_idle = self._enforcing is None or self._enforcing.done()
        if is_idle and deadline and deadline.seconds_left(time.time(), now) <= 0:
            self._enforced_at = now
            self._enforcing = asyncio.create_task(deadlines.keep_time(self.store, self.match.id))

    def _signal_turn(self) -> None:
        call, decision = self.call, self.match.decision
        if not (decision and self.is_own_turn):
            if call.announcement == YOUR_TURN:
                call.announcement = ""
        elif self._signalled_turn != decision.turn:
            self._signalled_turn, signal = decision.turn, call.player.options.signal
            if signal in ("one ring", "two rings"):
                call.ring()
            if signal == "two rings":
                asyncio.get_running_loop().call_later(SECOND_RING_SECONDS, call.ring)
            if signal == "silent banner":
                call.announcement = YOUR_TURN
                call.viewer.refresh()

    async def run(self) -> str:
        self.activity = f"{'Watching' if self.place is None else 'Playing'} {self.match.game.title}"
        try:
            return await super().run()
        except asyncio.CancelledError:
            # The table should hear of a dropped line now, and not at its next deadline.
            self.call.switchboard.lease.sign_off(self.call.id)
            self.store.post(deadlines.enforce, self.match.id)
            raise
        finally:
            self.call.reassurance = GAME_IS_KEPT
            if self._enforcing:
                self._enforcing.cancel()

    async def on_open(self) -> None:
        """By post, first replay the opponent's last visit. Any key cuts that short."""
        if self.match.pace.is_cup:
            self.store.post(notices.note_pairing_seen, self.me, self.match.id)
        if self.match.pace.has_table or not self.is_own_turn:
            return
        frames = replay.last_visit(self.match, self.place)
        told = [report for frame in frames for report in frame.reports]
        last = self.reports[-1].serial if self.reports else 0
        if len(told) > len(self.reports):
            renumbered = (
                one._replace(serial=at) for at, one in enumerate(told, last - len(told) + 1)
            )
            self.reports = deque(renumbered, REPORTS_KEPT)
        for frame in () if self.call.viewer.is_plain else frames:
            if not self.call.viewer.keys:
                self._recap = frame.match
                self.show()
                await self.call.viewer.pause(RECAP_SECONDS)
        self._recap = None

    @property
    def notice(self) -> str:
        """A notice is dropped when a seat or the turn changes, as it may no longer be true."""
        return self._notice if self._notice and self._notice_given_in == self._situation() else ""

    @notice.setter
    def notice(self, words: str) -> None:
        self._notice, self._notice_given_in = words, self._situation() if words else None

    def _situation(self) -> object:
        decision = self.match.decision
        return self.match.seats, decision.turn if decision else None

    # What is shown

    def on_shown(self) -> None:
        if self.is_result and self.match.seats and not self._has_shown_ending:
            self._has_shown_ending = True
            self.store.post(notices.note_ending_seen, self.me, self.match.id)

    def tip(self) -> Text:
        return () if self._recap else super().tip()

    def view(self) -> Nodes:
        match, talked = self.match, Talk(self.heard())
        if self._recap:
            return [self.game.table(self._recap, None, self._recap.recent), talked]
        if match.state is None:
            return [waiting_room.view(self, self._latest_reports()), talked]
        if match.phase is Phase.OVER:
            return [*self._result(), talked]
        table = self.game.table(match, self.place, self._latest_reports())
        seconds, waiting_words = self._seconds_left(), self._while_waiting()
        table = table._replace(
            turn="Put aside" if match.pace.has_table and not match.table else table.turn,
            clock=self._clock(),
            camera=self.call.player.options.camera,
            status=waiting_words or table.status,
            is_status_own=table.is_status_own or bool(waiting_words),
            is_urgent=self.is_own_turn and seconds is not None and seconds <= HURRY_UP_SECONDS,
        )
        if self._chances is None:
            return [table, talked]
        shares = [(match.seats[at].name, share) for at, share in self._chances.shares.items()]
        return [table, nodes.Chances(shares, self._chances.is_estimate), talked]

    def _latest_reports(self) -> list[Report]:
        """A transcript tells of every move, however many came at once."""
        return [*self.reports] if self.call.viewer.is_plain else [*self.reports][-2:]

    def shown_panel(self) -> Panel | None:
        panel = super().shown_panel()
        if panel is None or not self.match.decision:
            return panel
        return panel._replace(note=games.whose_turn(self.match, self.place), clock=self._clock())

    def _seconds_left(self) -> int | None:
        decision, deadline = self.match.decision, self.match.deadline
        if not (decision and deadline):
            return None
        if self.match.seats[decision.place].computer and not decision.is_paused:
            return None
        return max(0, math.ceil(deadline.seconds_left(time.time(), time.monotonic())))

    def _clock(self) -> str:
        seconds = self._seconds_left()
        if seconds is None:
            return ""
        return f"{seconds}s" if seconds < 1000 else f"{times.span(seconds)} left"

    def _while_waiting(self) -> Text:
        match = self.match
        if match.pace.has_table and match.table is None:
            return plain("This game has been put aside, so there is nothing to watch.")
        if match.pace.has_table:
            return ()
        if self.place is None or self.is_own_turn or self.game.status(match, self.place):
            return ()
        if match.is_unanswered:
            return plain("Your challenge is sent. Your score is hidden until it is accepted.")
        if not match.register[self.place].turns_played:
            return plain("You play next. The main menu will tell you when.")
        return plain("Your visit is over. The main menu will tell you of the next.")

    def _result(self) -> list[Node]:
        match, place = self.match, self.match.place_of(self.me)
        placing, changes = self._ending or (None, {})
        has_won = place is not None and match.seats[place].has_won
        own_placing: Text | str = ""
        if place is not None and self._ending:
            own_placing = match_words.placing(match, place, placing, self.call.settings)
        return [
            Title("You win!" if has_won else "Game over"),
            Paragraph(value(match_words.verdict(match))),
            self.game.happenings(match, self._latest_reports()),
            match_words.podium(match, changes),
            Paragraph(own_placing),
            *self._in_the_cup(),
        ]

    def _in_the_cup(self) -> Nodes:
        if not (self.match.pace.is_cup and self._ending) or self.match.place_of(self.me) is None:
            return []
        if self._cup_points is None:
            return [Paragraph("It earns nothing in the Cup, where a pair meets twice a season.")]
        points = value(counted(self._cup_points, "point"))
        return [Paragraph(say("That is {points} in the Cup.", points=points))]

    # What can be done
    def bindings(self) -> Sequence[Binding]:
        match, place = self.match, self.place
        if self._recap:
            return [Binding(" ", "Skip the replay", self.close_panel)]
        onward = []
        if self._waiting_games and not self.is_own_turn:
            why = "Another game by post waits for you"
            onward.append(Binding("G", "Next game", self._next_game, why))
        leave = self.back("Leave", also=() if match.decision else (Key.ENTER,))
        if not match.seats:
            return [*onward, leave]
        if match.phase is Phase.OVER:
            return [*onward, *self._afterwards(), self.to_talk(), leave]
        if match.phase is Phase.WAITING:
            return waiting_room.bindings(self)
        if place is None:
            return [*self.card(), self.to_talk(), *self.menus(), leave]
        moves = self.game.moves(self)
        if not match.pace.has_table:
            if match.is_unanswered and not self.is_own_turn:
                onward += self.linking()
            return [
                *moves,
                *onward,
                *self.card(moves),
                self.to_talk(),
                *self.menus(),
                self.to_the_menu(()),
                leave,
            ]
        return [
            *moves,
            *self._at_the_table(place),
            *self.card(moves),
            *self.menus(),
            *self._ways_out(),
        ]

    def _at_the_table(self, place: int) -> list[Binding]:
        match, decision = self.match, self.match.decision
        is_standing = match.register[place].is_standing
        name, listed = ("Sit down", Listed.ALWAYS) if is_standing else ("Stand up", Listed.IN_HELP)
        is_computers = decision and match.seats[decision.place].computer
        hurry = partial(self.command, deadlines.hurry)
        hurry_listed = Listed.ALWAYS if is_computers and not match.is_hurried else Listed.NEVER
        talk_listed = Listed.ALWAYS if match.is_between_people or self.remarks else Listed.IN_HELP
        why_stand = "A standing player's turns are passed"
        why_hurry = "Hurry the computers until a person's turn"
        return [
            Binding("U", name, self.stand_or_sit, why_stand, listed=listed),
            Binding(" ", "Hurry", hurry, why_hurry, listed=hurry_listed),
            self.to_talk(talk_listed),
        ]

    def _ways_out(self) -> list[Binding]:
        whole_table = partial(self.call.set_options, camera=nodes.WHOLE_TABLE)
        why = "Back to the whole table"
        camera = Binding(Key.ESCAPE, "", whole_table, why, listed=Listed.IN_HELP)
        if self.match.is_between_people:
            kept = "Your seat is kept, but your clock runs, and late turns are played for you."
            [leave] = self.leaving(kept, self.price_of_resigning)
            return [camera, leave._replace(also=("M",))]
        kept = "The game is put aside, to go on whenever you like."
        return [camera, self.to_the_menu(()), *self.leaving(kept, self.price_of_resigning)]

    def _afterwards(self) -> list[Binding]:
        if self.match.place_of(self.me) is None:
            return [Binding("N", "Rematch", self._play_again, listed=Listed.NEVER)]
        why = "Was it luck, or was it you?"
        review = self.link("V", "Review", f"/games/{self.match.id}/review", why)
        return [
            Binding("N", "Rematch", self._play_again),
            review,
            *talking.after_a_game(self, self.match),
        ]

    async def _play_again(self) -> None:
        match = await self.store.write(post.play_again, self.match.id, self.me)
        self.replace(f"/play/{match.id}")

    def _next_game(self) -> None:
        self.replace(f"/play/{self._waiting_games[0]}")
