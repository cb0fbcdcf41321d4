"""Dice, and the gauges that go under them."""

from functools import lru_cache

from door.term.cells import Picture, lettering
from door.view.art import Gallery, pieces
from door.view.cells.layout import Box, Claim, Part
from door.view.cells.palette import INKS, faint, hotkey, kept, label, loss, selected, value
from door.view.nodes import Dice, Gauge, Gauges

MOMENT = -1  # A stage of a throw. The others count down to 0, when the dice have landed.
LABEL_COLUMNS = 15
_MOST_APART = 6


@lru_cache(maxsize=32)
def _sheets(art: str, is_slow: bool, is_close_up: bool) -> list[str]:
    """The largest first. A slow line gets those that take the fewest bytes to change."""
    endings = ["-large", ""] if is_close_up else ["-slow"] if is_slow else [""]
    return [art + ending for ending in (*endings, "-narrow") if art + ending in pieces()]


def _frame(dice: Dice, position: int, stage: int) -> int:
    frame = dice.dice[position].frame
    if stage <= 0 or not dice.rolling or dice.dice[position].is_kept:
        return frame
    return dice.rolling[(frame + position + stage) % len(dice.rolling)]


class Throw(Part):
    """Dice that are only looked at: the largest that there is room for."""

    claim = Claim.ART

    def __init__(self, gallery: Gallery, dice: Dice, stage: int, *, is_slow: bool) -> None:
        self._gallery, self._dice, self._stage = gallery, dice, stage
        self._sheets = _sheets(dice.art, is_slow, False)

    def fit(self, columns: int, rows: int) -> Box:
        dice, count = self._dice, len(self._dice.dice)
        for sheet in self._sheets:
            _, width, height, *_ = pieces()[sheet]
            pitch = width + (2 if width > 8 else 1)
            if (whole := (count - 1) * pitch + width) <= columns and height <= rows:
                break
        if self._stage == MOMENT:
            name = dice.moment if sheet == dice.art else f"{dice.moment}-narrow"
            return Box(whole, height, [(0, 0, self._gallery.picture(name))])
        frames = (_frame(dice, position, self._stage) for position in range(count))
        layers = [
            (at * pitch, 0, self._gallery.picture(sheet, one)) for at, one in enumerate(frames)
        ]
        return Box(whole, height, layers).touching(dice.roll_key)


class Tray(Part):
    """Dice to pick from. A selected die lifts by a row, and kept dice lie apart."""

    claim = Claim.ART

    def __init__(self, gallery: Gallery, dice: Dice, stage: int, *, is_close_up: bool) -> None:
        self._gallery, self._dice, self._stage = gallery, dice, stage
        self._sheets = _sheets(dice.art, False, is_close_up)

    def fit(self, columns: int, rows: int) -> Box:
        count = self._dice.tray
        for sheet in self._sheets:
            _, width, height, *_ = pieces()[sheet]
            if count * (width + 1) <= columns and height + 2 <= rows:
                break
        apart = max(1, min(_MOST_APART, columns - 1 - count * (width + 1)))
        placed = self._placed(sheet, apart)
        return Box.holding(count * (width + 1) - 1 + apart, height + 2, placed)

    def _placed(self, sheet: str, apart: int) -> list[tuple[int, int, Box]]:
        dice, (_, width, height, *_) = self._dice, pieces()[sheet]
        pitch, below, is_small = width + 1, height + 1, sheet.endswith("-narrow")
        set_aside, placed = sum(die.is_kept for die in dice.dice), []
        for at, die in enumerate(dice.dice):
            is_up = (at + self._stage) % 2 == 0 if self._stage > 0 else die.is_selected
            picture = self._gallery.picture(sheet, _frame(dice, at, self._stage))
            layers = [(0, 0 if is_up and not die.is_kept else 1, picture)]
            if die.key:
                name = (selected if die.is_selected else hotkey)(die.key)
                name = label("[") + name + label("]") if is_small else label("key ") + name
                layers.append(((width - 4) // 2 + is_small, below, lettering(name)))
            x = at * pitch + (apart if die.is_kept else 0 if set_aside else apart // 2)
            key = "" if die.is_kept else die.key or dice.roll_key
            placed.append((x, 0, Box(width, below + 1, layers).touching(key)))
        if set_aside:
            middle = (len(dice.dice) - set_aside) * pitch + apart + (set_aside * pitch - 1) // 2
            word = lettering((label if is_small else kept)("kept"))
            placed.append((middle - 2, below, Box.of(word)))
        return placed


class SlowTray(Part):
    """For a slow line: one row in which no die moves. Their art shows which are picked or kept."""

    def __init__(self, gallery: Gallery, dice: Dice) -> None:
        self._gallery, self._dice = gallery, dice

    def fit(self, columns: int, rows: int) -> Box:
        sheet, dice = f"{self._dice.art}-slow", self._dice.dice
        _, width, height, *_ = pieces()[sheet]
        placed = [
            (at * (width + 1), 0, Box.of(self._gallery.picture(sheet, die.frame)).touching(die.key))
            for at, die in enumerate(dice)
        ]
        whole = self._dice.tray * (width + 1) - 1
        under = ("kept" if die.is_kept else die.key and f"key {die.key}" for die in dice)
        names = " ".join(f"{name:^{width}}" for name in under)
        placed.append((0, height, Box.of(lettering(label(names.ljust(whole))))))
        return Box.holding(whole, height + 1, placed)


class GaugeRows(Part):
    def __init__(self, gauges: Gauges) -> None:
        self._gauges = gauges.items

    def fit(self, columns: int, rows: int) -> Box:
        digits = max(6, *(len(str(gauge.amount)) + 1 for gauge in self._gauges))
        cells = columns - LABEL_COLUMNS - digits - 2
        layers = [(0, y, _gauge(one, digits, cells)) for y, one in enumerate(self._gauges)]
        return Box(columns, len(layers), layers)


@lru_cache(maxsize=4096)
def _gauge(gauge: Gauge, digits: int, cells: int) -> Picture:
    name, amount, full, role, is_countdown = gauge
    ink, space = value, ""
    if is_countdown:
        ink, space = loss if amount <= 1 else INKS[role], " " if 2 * full <= cells else ""
        cells = min(full, cells)
    lit = -(-amount * cells // full)
    lamps = INKS[role](f"■{space}" * lit) + faint(f"·{space}" * (cells - lit))
    return lettering(label(f"{name:<{LABEL_COLUMNS}}") + ink(f"{amount:>{digits}}  ") + lamps)
