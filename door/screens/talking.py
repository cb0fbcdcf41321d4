"""Saying something, from any screen: at a table, on the wall, or in a note. And reading notes."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

from door.errors import Refusal
from door.limits import Allowances
from door.matches import post, talk
from door.matches.match import Match
from door.screens import match_words
from door.screens.screen import Screen
from door.term.keys import Key
from door.text import shorten, tidy
from door.view.frame import Binding, Field, Listed, Panel
from door.view.nodes import Menu, Nodes, Paragraph, Prompt, Remark, Talk, Title
from door.view.text import say

CHOICE_KEYS = "123456789ABC"
LONGEST_CHOICE = 30

log = logging.getLogger(__name__)
_remark_allowances = Allowances(3, 10)


def unmuted(screen: Screen, remarks: Iterable[talk.Remark]) -> list[talk.Remark]:
    return [one for one in remarks if one.player_id not in screen.call.player.options.muted]


def quoted(remarks: Iterable[talk.Remark]) -> list[Remark]:
    return [
        Remark(one.serial, match_words.speaker(one.name) if one.player_id else one.name, one.words)
        for one in remarks
    ]


async def ask_for_words(screen: Screen, title: str, prompt: str, above: Callable[[], Nodes]) -> str:
    """Returns "" if the caller backs out."""
    screen.open_panel(lambda: Panel(title, [*above(), Prompt()]))
    try:
        said = tidy(await screen.ask(Field(prompt, talk.LONGEST_REMARK)) or "")
    finally:
        screen.close_panel()
    if said and not _remark_allowances[screen.me].spend():
        raise Refusal("Not so fast: three remarks in ten seconds is the limit.")
    return said


def choose(
    screen: Screen, title: str, choices: Sequence[tuple[str, Callable[[], Awaitable[object]]]]
) -> None:
    async def pick(action: Callable[[], Awaitable[object]]) -> None:
        screen.close_panel()
        await action()

    items = [
        Binding(key, shorten(name, LONGEST_CHOICE), partial(pick, action), menu="choice")
        for key, (name, action) in zip(CHOICE_KEYS, choices, strict=False)
    ]
    screen.open_panel(lambda: Panel(title, [Menu("choice")], items))


async def report(screen: Screen, room: int, speaker_id: int, name: str) -> None:
    if await screen.confirm(f"Show the sysop what {name} said?"):
        await screen.store.write(talk.complain_of, room, screen.me, speaker_id)
        log.info("%r reported %r. See: dicedoor reports", screen.call.player.name, name)
        screen.notice = "Reported. A block hides what they say."


def for_the_wall(screen: Screen) -> list[Binding]:
    if not (screen.me and screen.call.settings.wall) or screen.call.player.is_guest:
        return []
    why = "Leave one line for everybody, in the News"
    return [Binding("O", "One-liner", partial(_write_on_the_wall, screen), why)]


async def _write_on_the_wall(screen: Screen) -> None:
    await screen.store.read(talk.require_room_on_the_wall, screen.me)
    advice = Paragraph("Everybody will see it, in today's News.")
    if said := await ask_for_words(screen, "The wall", "Say:", lambda: [advice]):
        await screen.store.write(talk.write_on_the_wall, screen.me, said)
        await screen.load()
        screen.notice = "Your line is in today's News."


def for_a_note(screen: Screen, people: dict[int, str]) -> list[Binding]:
    """The key for leaving a note for one of `people`, which holds their names by id."""
    if not (people and screen.me and screen.call.settings.notes) or screen.call.player.is_guest:
        return []
    choices = [
        (name, partial(leave_note, screen, screen.me, one, name)) for one, name in people.items()
    ]
    action = choices[0][1] if len(choices) == 1 else partial(choose, screen, "Note", choices)
    return [Binding("L", "Note", action, "Leave a line that opens their next call")]


def after_a_game(screen: Screen, match: Match) -> list[Binding]:
    others = {
        seat.player_id: seat.name
        for seat in match.seats.values()
        if seat.player_id and seat.player_id != screen.me and not seat.is_guest
    }
    return [*for_the_wall(screen), *for_a_note(screen, others)]


async def leave_note(screen: Screen, writer_id: int, to_id: int, name: str) -> bool:
    await screen.store.read(talk.require_room_for_a_note, writer_id, to_id)
    earlier = Talk(quoted(await screen.store.read(talk.notes_between, writer_id, to_id)))
    advice = Paragraph(say("It opens the next call that {name} makes.", name=name))
    if said := await ask_for_words(screen, "Note", "Note:", lambda: [advice, earlier]):
        await screen.store.write(talk.leave_note, writer_id, to_id, said)
        screen.notice = f"Your note is left for {name}."
    return bool(said)


class Notes(Screen):
    """Shows the unread notes, one writer at a time, and closes when there are no more."""

    title = "A note"
    _is_marked = False

    async def load(self) -> None:
        waiting = await self.store.read(talk.unread_notes, self.me, self.call.is_sysop)
        self._reader_id, self._notes = waiting or (self.me, [])
        self._is_marked, self.is_done = False, not waiting

    def on_shown(self) -> None:
        if not (self._is_marked or self.call.viewer.keys):
            self._is_marked = True
            self.store.post(talk.note_read, [note.serial for note in self._notes])

    @property
    def is_result(self) -> bool:
        return True

    def view(self) -> Nodes:
        sentence = "{name} wrote to you on {day}."
        if self._reader_id == talk.SYSOP:
            sentence = "{name} wrote to the sysop on {day}."
        last = self._notes[-1:]
        return [
            Title(self.title),
            *(Paragraph(say(sentence, name=one.name, day=one.day)) for one in last),
            Talk(quoted(self._notes), is_whole=True),
        ]

    def bindings(self) -> Sequence[Binding]:
        found = [
            Binding("A", "Answer", self._answer, is_main=True),
            Binding(Key.ENTER, "Go on", self._go_on, also=(" ",), is_main=True),
        ]
        if self._notes and talk.SYSOP not in (self._reader_id, self._notes[0].player_id):
            writer = self._notes[0].player_id, self._notes[0].name
            complain = partial(report, self, talk.NOTES, *writer)
            found.append(Binding("R", "Report", complain, "Show it to the sysop"))
            why = "Their notes, talk, challenges and invitations"
            found.append(Binding("B", "Block", self._block, why, is_costly=True))
        return [*found, self.back()._replace(also=(Key.ESCAPE,), listed=Listed.IN_HELP)]

    async def _answer(self) -> None:
        if await leave_note(self, self._reader_id, self._notes[0].player_id, self._notes[0].name):
            await self._go_on()

    async def _block(self) -> None:
        if await self.confirm(f"Block {self._notes[0].name}?"):
            await self.store.write(post.block, self.me, self._notes[0].player_id, True)
            await self._go_on()

    async def run(self) -> str:
        address = await super().run()
        await self.store.settle()  # So that the main menu does not offer them again.
        return address

    async def _go_on(self) -> None:
        await self.store.settle()
        await self.load()
