"""Terminals that disagree with us, and with each other, on the widths of characters."""

import unicodedata

import pyte

from door.text import SIMPLE, is_mark
from tests.support.caller import Caller

RULERS = {
    "all narrow": lambda char: 0 if is_mark(char) else 1,
    "symbols wide": lambda char: 0 if is_mark(char) else 2 if _is_broad(char) else 1,
    "marks take a cell": lambda char: 2 if _is_broad(char) else 1,
}


def _is_broad(char):
    is_symbol = unicodedata.category(char).startswith("S")
    return char not in SIMPLE and (is_symbol or unicodedata.east_asian_width(char) in "WF")


class DisputingScreen(pyte.Screen):
    def __init__(self, ruler, columns=80, rows=25):
        super().__init__(columns, rows)
        self._ruler = RULERS[ruler]

    def draw(self, data):
        for char in data:
            row, x, cells = self.buffer[self.cursor.y], self.cursor.x, self._ruler(char)
            assert x + cells < self.columns, "the last column was written"
            if not cells:
                x -= 1 if row[x - 1].data else 2
                row[x] = row[x]._replace(data=row[x].data + char)
                continue
            # Writing over half of a wide character wipes the other half.
            for cut, other_half in ((x, x - 1), (x + cells, x + cells)):
                if not row[cut].data:
                    row[other_half] = row[other_half]._replace(data=" ")
            for part in range(cells):
                row[x + part] = self.cursor.attrs._replace(data="" if part else char)
            self.cursor.x += cells


class DisputingCaller(Caller):
    def __init__(self, send, *, ruler):
        super().__init__(send, charset="utf-8")
        answer, self.screen = self.screen.write_process_input, DisputingScreen(ruler)
        self.screen.write_process_input = answer
        self._stream = pyte.Stream(self.screen)
