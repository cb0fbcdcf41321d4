"""Laying parts out for any size.

Asked to `fit` some columns and rows, a part gives a `Box`: its size, and the pictures in it. Given
no rows it gives its smallest form, so a `Stack` starts from those, and then shares out the rows
that are left.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from door.term.cells import Canvas, Layer, Picture, Runs, Target, lettering

WIDE = 79  # The columns that the wide art needs.
NARROW = 60  # Below this, a screen is for a phone or a home computer.
_NARROWEST = 12


class Box(NamedTuple):
    width: int = 0
    height: int = 0
    layers: Sequence[Layer] = ()
    targets: Sequence[Target] = ()
    cursor: tuple[int, int] | None = None

    @classmethod
    def of(cls, picture: Picture) -> "Box":
        return cls(picture.width, picture.height, [(0, 0, picture)])

    @classmethod
    def of_lines(cls, width: int, lines: Sequence[Runs]) -> "Box":
        return cls(width, len(lines), [(0, y, lettering(line)) for y, line in enumerate(lines)])

    @classmethod
    def holding(cls, width: int, height: int, placed: Iterable[tuple[int, int, "Box"]]) -> "Box":
        layers: list[Layer] = []
        targets: list[Target] = []
        cursor = None
        for x, y, box in placed:
            for left, top, picture in box.layers:
                layers.append((x + left, y + top, picture))
            for (left, top, right, bottom), key in box.targets:
                targets.append(((x + left, y + top, x + right, y + bottom), key))
            if box.cursor:
                cursor = (x + box.cursor[0], y + box.cursor[1])
        return cls(width, height, layers, targets, cursor)

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        moved = Box.holding(0, 0, [(x, y, self)])
        canvas.layers += moved.layers
        canvas.targets += moved.targets
        canvas.cursor = moved.cursor or canvas.cursor

    def touching(self, key: str) -> "Box":
        """With a click anywhere in it as good as that key."""
        return self._replace(targets=[((0, 0, self.width, self.height), key)]) if key else self


class Claim(IntEnum):
    """The order in which parts are offered spare rows."""

    MARGIN = 0
    ART = 1
    AIR = 2
    MORE = 3
    NONE = 4


class Part:
    claim = Claim.NONE

    def fit(self, columns: int, rows: int) -> Box:
        return Box()


NOTHING = Part()


class Fixed(Part):
    def __init__(self, picture: Picture, key: str = "") -> None:
        self._box = Box.of(picture).touching(key)

    def fit(self, columns: int, rows: int) -> Box:
        return self._box


class Gap(Part):
    """Blank rows, if there are any to spare."""

    def __init__(self, most: int = 1, claim: Claim = Claim.AIR, *, least: int = 0) -> None:
        self._least, self._most, self.claim = least, most, claim

    def fit(self, columns: int, rows: int) -> Box:
        return Box(0, max(self._least, min(self._most, rows)))


GAP = Gap()
MARGIN = Gap(claim=Claim.MARGIN)
PADDING = Gap(claim=Claim.MORE)
BLANK_ROW = Gap(least=1)


class Stack(Part):
    """One above another: centred, or else flush left."""

    claim = Claim.ART

    def __init__(self, *parts: Part, is_flush: bool = False) -> None:
        self._parts, self._is_flush = parts, is_flush
        self._least: dict[int, list[Box]] = {}  # By columns. It is asked again and again.

    def fit(self, columns: int, rows: int) -> Box:
        parts = self._parts
        if columns not in self._least:
            self._least[columns] = [part.fit(columns, 0) for part in parts]
        boxes = [*self._least[columns]]
        spare = rows - sum(box.height for box in boxes)
        claims = [(part.claim, at) for at, part in enumerate(parts)] if spare > 0 else []
        for claim, index in sorted(claims):
            if spare > 0 and claim is not Claim.NONE:
                spare += boxes[index].height
                boxes[index] = parts[index].fit(columns, spare)
                spare -= boxes[index].height
        width, y, placed = max([0, *(box.width for box in boxes)]), 0, []
        for box in boxes:
            if box.layers or box.targets:
                placed.append((0 if self._is_flush else width // 2 - box.width // 2, y, box))
            y += box.height
        return Box.holding(width, y, placed)


class Beside(Stack):
    """Side by side, centred or flush at the top. Each has the columns that the others leave."""

    def __init__(self, *parts: Part, gap: int = 4, is_flush: bool = False) -> None:
        super().__init__(*parts, is_flush=is_flush)
        self._gap = gap

    def fit(self, columns: int, rows: int) -> Box:
        x, placed = 0, []
        for part in self._parts:
            box = part.fit(max(columns - x, _NARROWEST), rows)
            placed.append((x, box))
            if box.width:
                x += box.width + self._gap
        height = max(box.height for _, box in placed)
        return Box.holding(
            max(0, x - self._gap),
            height,
            [(x, 0 if self._is_flush else (height - box.height) // 2, box) for x, box in placed],
        )


class FirstFit(Part):
    """The first of several forms that there is room for."""

    claim = Claim.ART

    def __init__(self, *forms: Part) -> None:
        self._forms = forms

    def fit(self, columns: int, rows: int) -> Box:
        for form in self._forms[:-1] if rows else ():
            box = form.fit(columns, rows)
            if box.width <= columns and box.height <= rows:
                return box
        return self._forms[-1].fit(columns, rows)


class Limited(Stack):
    """Kept to so many columns, however many there are. With `is_exact`, it takes them all."""

    def __init__(self, most: int, part: Part, *, is_exact: bool = False) -> None:
        super().__init__(part)
        self._most, self._is_exact, self.claim = most, is_exact, part.claim

    def fit(self, columns: int, rows: int) -> Box:
        columns = min(columns, self._most)
        box = self._parts[0].fit(columns, rows)
        if not self._is_exact or box.width >= columns:
            return box
        return Box.holding(columns, box.height, [((columns - box.width) // 2, 0, box)])


class Last(Stack):
    """It grows only once the rest have their art and their air."""

    claim = Claim.MORE


def paginate(parts: Sequence[Part], columns: int, rows: int) -> list[list[Part]]:
    pages: list[list[Part]] = [[]]
    used = 0
    for part in parts:
        height = part.fit(columns, 0).height
        if used and used + height > rows:
            pages.append([])
            used = 0
        if used or not isinstance(part, Gap):
            pages[-1].append(part)
            used += height
    return [page for page in pages if page] or [[]]
