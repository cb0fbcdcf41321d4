"""A line of text being typed."""

from door.term.canvas import Canvas
from door.term.cells import COLUMNS
from door.term.keys import Key
from door.text import width
from door.ui.kit.theme import label, strong


class Field:
    def __init__(self, prompt: str, longest: int, *, is_secret: bool = False) -> None:
        self.prompt = prompt
        self.longest = longest
        self.is_secret = is_secret
        self.text = ""

    def edit(self, key: str) -> None:
        if key == Key.BACKSPACE:
            self.text = self.text[:-1]
        elif key == Key.ERASE_LINE:
            self.text = ""
        elif len(key) == 1 and len(self.text) < self.longest:
            self.text += key

    @property
    def shown(self) -> str:
        return "*" * len(self.text) if self.is_secret else self.text

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        x = canvas.write(x, y, label(f"{self.prompt} "))
        tail = self.shown[-COLUMNS:]
        while x + width(tail) >= COLUMNS:
            tail = tail[1:]
        canvas.cursor = (canvas.write(x, y, strong(tail)), y)
