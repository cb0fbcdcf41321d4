"""A line of text being typed."""

from itertools import count

from door.term.cells import lettering
from door.term.keys import Key
from door.text import width
from door.ui.kit.layout import Box, Part
from door.ui.kit.theme import label, strong

WIDEST = 77

_serials = count()


class Field(Part):
    def __init__(
        self,
        prompt: str,
        longest: int,
        *,
        is_secret: bool = False,
        warns: bool = True,
        purpose: str = "",
    ) -> None:
        """Without `warns`, whoever asks must refuse an answer of the longest length."""
        self.prompt = prompt
        self.longest = longest
        self.is_secret = is_secret
        self.purpose = purpose
        self.serial = next(_serials)
        self.text = ""
        self.has_overflowed = False
        self._warns = warns

    def edit(self, key: str) -> None:
        self.has_overflowed = False
        if key == Key.BACKSPACE:
            self.text = self.text[:-1]
        elif key == Key.ERASE_LINE:
            self.text = ""
        elif len(key) == 1 and len(self.text) < self.longest:
            self.text += key
        elif len(key) == 1:
            self.has_overflowed = self._warns

    @property
    def shown(self) -> str:
        return "*" * len(self.text) if self.is_secret else self.text

    def fit(self, columns: int, rows: int) -> Box:
        """Long typing scrolls, so that its end is in sight."""
        columns = min(WIDEST, columns - 2)
        prompt, tail = lettering(label(f"{self.prompt} ")), self.shown[-columns:]
        while tail and prompt.width + width(tail) >= columns:
            tail = tail[1:]
        typed = lettering(strong(tail))
        layers = [(0, 0, prompt), (prompt.width, 0, typed)]
        return Box(columns, 1, layers, cursor=(prompt.width + typed.width, 0))
