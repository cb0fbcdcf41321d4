"""One frame of a full-screen view: pictures laid over one another in order."""

from functools import lru_cache

from door.term.cells import COLUMNS, Picture, Text, lettering

Layer = tuple[int, int, Picture]
Area = tuple[int, int, int, int]
"""Left, top, right and bottom, the last two just outside it."""


@lru_cache(maxsize=64)
def _blank(width: int, height: int) -> Picture:
    return Picture([()] * height, width)


class Canvas:
    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self.cursor: tuple[int, int] | None = None
        self.targets: list[tuple[Area, str]] = []  # Where a click is as good as a key.

    def touchable(self, key: str, x: int, y: int, width: int, height: int = 1) -> None:
        self.targets.append(((x, y, x + width, y + height), key))

    def put(self, x: int, y: int, picture: Picture) -> None:
        self.layers.append((x, y, picture))

    def put_centred(self, y: int, picture: Picture, middle: int = COLUMNS // 2) -> None:
        self.put(max(0, middle - picture.width // 2), y, picture)

    def write(self, x: int, y: int, text: Text) -> int:
        """Returns the column after the text."""
        picture = lettering(text)
        self.layers.append((x, y, picture))
        return x + picture.width

    def write_centred(self, y: int, text: Text, middle: int = COLUMNS // 2) -> None:
        self.put_centred(y, lettering(text), middle)

    def write_right(self, end: int, y: int, text: Text) -> None:
        picture = lettering(text)
        self.put(max(0, end - picture.width), y, picture)

    def erase(self, x: int, y: int, width: int, height: int) -> None:
        self.put(x, y, _blank(width, height))
