"""What is laid over a table as the game goes on: talk, the scoring card, the Player Menu."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from door.call.call import Call
from door.errors import Refusal
from door.matches import links, seating, talk
from door.matches.match import Match, Phase
from door.rules import absence
from door.rules.absence import SIT, STAND
from door.screens import talking
from door.screens.games import POSES
from door.screens.options import next_among
from door.screens.playing import MatchScreen
from door.view.frame import Binding, Listed, Panel
from door.view.nodes import CAMERAS, Menu, Paragraph, Remark, Shareable, Talk

MOST_MUTED = 200
SIGNALS = ("one ring", "two rings", "silent banner", "none")
NAME_KEYS = "123456789ABCDEF"

log = logging.getLogger(__name__)


def menu(title: str, items: Sequence[Binding]) -> Panel:
    return Panel(title, [Menu("panel")], [item._replace(menu="panel") for item in items])


class Seated(MatchScreen):
    def __init__(self, call: Call, match: Match) -> None:
        super().__init__(call, match)
        self.remarks: list[talk.Remark] = []
        self.blocked: set[int] = set()

    # Talk

    def heard(self) -> list[Remark]:
        remarks = talking.unmuted(self, self.remarks if self.match.seats else ())
        return talking.quoted(one for one in remarks if one.player_id not in self.blocked)

    def to_talk(self, listed: Listed = Listed.ALWAYS) -> Binding:
        why = "Read what has been said, and say something"
        return Binding("T", "Talk", self._talk, why, listed=listed)

    async def _talk(self) -> None:
        if said := await talking.ask_for_words(self, "Talk", "Say:", lambda: [Talk(self.heard())]):
            await self.store.write(talk.say, self.match.id, self.me, said)

    def speakers(self) -> dict[int, str]:
        """The names of the others who have spoken, by their id, the latest first."""
        return {
            one.player_id: one.name for one in reversed(self.remarks) if one.player_id != self.me
        }

    def pick_person(
        self,
        title: str,
        people: Mapping[int, str],
        if_none: str,
        item: Callable[[int, str], tuple[Callable[[], object], str]],
    ) -> None:
        """`item` gives each person's action and state."""
        if not people:
            raise Refusal(if_none)
        assert self.panel
        outer = self.panel

        def choices() -> Panel:
            named = (
                (key, name, item(one, name))
                for key, (one, name) in zip(NAME_KEYS, people.items(), strict=False)
            )
            items = [
                Binding(key, name, action, state=state) for key, name, (action, state) in named
            ]
            listed = menu(title, items)
            return listed._replace(
                bindings=[*listed.bindings, Binding("Q", "Back", partial(self.open_panel, outer))]
            )

        self.open_panel(choices)

    def _mute(self) -> None:
        def item(other: int, _: str) -> tuple[Callable[[], object], str]:
            muted = self.call.player.options.muted
            changed = [one for one in muted if one != other] if other in muted else [*muted, other]
            toggle = partial(self.call.set_options, muted=changed[-MOST_MUTED:])
            return toggle, "muted" if other in muted else "heard"

        self.pick_person(
            "Mute", self.speakers() | self.others(), "There is nobody here to mute.", item
        )

    def others(self) -> dict[int, str]:
        seats = self.match.seats.values()
        return {
            one.player_id: one.name for one in seats if one.player_id and one.player_id != self.me
        }

    def _report(self) -> None:
        if_none = "Nobody else has said anything here."
        self.pick_person(
            "Report", self.speakers(), if_none, lambda *who: (partial(self._complain, *who), "")
        )

    async def _complain(self, speaker_id: int, name: str) -> None:
        if await self.confirm(f"Show the sysop what {name} said?"):
            await self.store.write(talk.complain, self.match.id, self.me, speaker_id)
            log.info("%r reported %r. See: dicedoor reports", self.call.player.name, name)
            self.open_panel(self._player_menu)
            self.notice = "Reported. Mute hides what they say."

    # The scoring card

    def card(self, moves: Sequence[Binding] = ()) -> list[Binding]:
        """The key that opens the scoring card. Making a move closes the card again."""

        def closing(action: Callable[[], object]) -> object:
            self.close_panel()
            return action()

        def panel() -> Panel:
            through = [
                one._replace(action=partial(closing, one.action), listed=Listed.NEVER)
                for one in moves
            ]
            return Panel("Scoring", self.game.scoring_card(self.match), through)

        card = Binding("I", "Scoring", partial(self.open_panel, panel), "What scores, and how much")
        return [card] if self.game.has_scoring_card else []

    # The Player Menu

    def menus(self) -> list[Binding]:
        why = "The Player Menu: pose, camera, bell, mute, report, leave"
        return [Binding("P", "Menu", partial(self.open_panel, self._player_menu), why)]

    def _player_menu(self) -> Panel:
        options, change = self.call.player.options, self.call.set_options
        camera = partial(change, camera=next_among(CAMERAS, options.camera))
        items = [
            Binding("P", "Pose", self._next_pose, "The figure in your seat", POSES[options.pose]),
            Binding(
                "C",
                "Camera",
                camera,
                "Your view of the game",
                options.camera,
                is_for_keyboards=True,
            ),
            Binding("B", "Bell", self._next_signal, "The signal for your turn", options.signal),
            Binding("M", "Mute", self._mute, "Hide what a player says"),
            Binding("R", "Report", self._report, "Show the sysop what a player said"),
        ]
        is_playing = self.place is not None and self.match.phase is Phase.PLAYING
        if self.place is not None and is_playing and self.match.pace.has_table:
            is_standing = self.match.register[self.place].is_standing
            items.append(Binding("U", "Sit" if is_standing else "Stand", self.stand_or_sit))
        leave = self._resign if is_playing else self.leave_seat
        items.append(Binding("L", "Leave Game", leave, state="resigns" if is_playing else ""))
        return menu("Player Menu", items)

    async def _next_pose(self) -> None:
        pose = (self.call.player.options.pose + 1) % len(POSES)
        await self.call.set_options(pose=pose)
        if self.place is not None:
            await self.command(seating.set_pose, pose)

    async def _next_signal(self) -> None:
        options = self.call.player.options
        await self.call.set_options(signal=next_among(SIGNALS, options.signal))
        if not options.bell:
            self.notice = "The bell is off in Options, so it will not ring."

    async def stand_or_sit(self) -> None:
        match, place = self.match, self.place or 0
        sitting = [at for at, one in absence.people(match.register).items() if not one.is_standing]
        price = self.game.price_of_standing(match, place)
        if sitting == [place] and match.decision and match.decision.still_to_play is None:
            price = "end the game with no winner"
        if place not in sitting:
            await self.act(SIT)
        elif not price or await self.confirm(f"Stand, and {price}?"):
            await self.act(STAND)
        self.close_panel()

    def price_of_resigning(self) -> str:
        match = self.match
        price = "It counts as a loss."
        if match.is_rated:
            price = "It counts as a loss, and lowers your rating."
        present = sum(not (one.was_passed or one.has_resigned) for one in match.register.values())
        if present == 1:
            return f"{price} The others are away, so you would win by playing on."
        return price

    async def _resign(self) -> None:
        if await self.confirm(f"{self.price_of_resigning()} Resign?"):
            await self.give_up()

    async def leave_seat(self) -> None:
        if self.place is not None:
            await self.command(seating.leave)
        self.close()

    # Inviting

    def linking(self) -> list[Binding]:
        """A link is offered only in a browser, as only a page knows the board's web address."""
        link = Binding("K", "Link", self._show_link, "A link to send to a friend")
        return [] if self.call.terminal else [link]

    async def _show_link(self) -> None:
        match = self.match
        token = await self.store.write(links.make, match.id, self.me)
        terms = "It admits the first person who opens it and signs in."
        if match.pace.has_table:
            terms += " The table is now private. Stay here: it closes a minute after you go."
        elif match.seats[1].player_id:
            terms = f"It admits {match.seats[1].name}, and nobody else."
        link = Shareable(f"Play {match.game.title} with {self.call.player.name}", f"/join/{token}")
        self.open_panel(lambda: Panel("Invite by link", [Paragraph(terms), link]))
