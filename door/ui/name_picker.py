"""Asking for another player: typed, or picked from those who have called lately."""

from door.call.call import Call
from door.errors import Refusal
from door.players import contacts
from door.players.players import Player
from door.term.cells import Text, lettering
from door.term.keys import Key
from door.text import folded, pad, shorten
from door.ui.kit.field import Field
from door.ui.kit.hints import Hint, Hints
from door.ui.kit.layout import GAP, MARGIN, NOTHING, Art, FirstFit, Limited, Part, Stack
from door.ui.kit.parts import Heading, Spoken, Words, ruled
from door.ui.kit.theme import label, marked, strong
from door.ui.screen import Screen

LONGEST_NAME = 80
WIDTH = 37
_PICK = "pick "  # With a number, what a click on a name sends.


class NamePicker(Screen):
    places_field = True

    def __init__(self, call: Call, title: str, prompt: str, advice: str) -> None:
        super().__init__(call)
        self._title, self._prompt, self._advice = title, prompt, advice
        self.is_cancelled = False

    async def pick(self) -> Player | None:
        """None if they name nobody."""
        self._names = await self.store.read(contacts.recent_callers, self.call.player.id)
        field = Field(self._prompt, LONGEST_NAME)
        while typed := await self.ask(field):
            try:
                return await self.store.read(contacts.named, typed)
            except Refusal as refusal:
                self.notice = str(refusal)
                likely = (name for name in self._names if folded(name).startswith(folded(typed)))
                field.text = next(likely, "")
        self.is_cancelled = typed is None
        return None

    def type_into(self, field: Field, key: str) -> None:
        names = self._names
        if key.startswith(_PICK):
            field.text = names[int(key.removeprefix(_PICK))]
            self.call.terminal.keyboard.keys.appendleft(Key.ENTER)
        elif key in (Key.UP, Key.DOWN, Key.TAB) and names:
            step = -1 if key == Key.UP else 1
            at = names.index(field.text) + step if field.text in names else min(0, step)
            field.text = names[at % len(names)]
        else:
            field.edit(key)

    def live_hints(self) -> Hints:
        return (*[Hint(Key.TAB, "Next name")] * bool(self._names), *super().live_hints())

    def content(self) -> Part:
        rows = [
            Art(lettering(self._row(name)), f"{_PICK}{at}") for at, name in enumerate(self._names)
        ]
        lists = [
            Stack(Words(ruled("Recent callers", WIDTH)), *rows[:most]) for most in (len(rows), 4)
        ]
        recent = Spoken(FirstFit(*lists), f"Recent callers: {', '.join(self._names)}")
        return Stack(
            MARGIN,
            Heading(self.gallery, self._title),
            GAP,
            Limited(60, Words(label(self._advice))),
            GAP,
            Limited(WIDTH + 2, self.field or NOTHING),
            GAP,
            recent if rows else NOTHING,
        )

    def _row(self, name: str) -> Text:
        is_typed = self.field and self.field.text == name
        return (marked if is_typed else strong)(pad(f" {shorten(name, WIDTH - 2)}", WIDTH))
