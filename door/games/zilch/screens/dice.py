"""The dice on the table. A selected die lifts by a row, and kept dice lie apart."""

from door.games.zilch.rules import scoring
from door.games.zilch.screens.scene import Scene
from door.term.cells import Picture, lettering
from door.ui.kit.gallery import LARGE_DICE, NARROW_DICE, SIX_SIDED_DICE, Piece
from door.ui.kit.layout import Box, Claim, Part
from door.ui.kit.theme import hotkey, kept, label, selected

ROLLED, SELECTED, KEPT, ZILCHED = range(4)  # The rows of a sheet of dice.
_MOST_APART = 6


class DiceRow(Part):
    """The largest that there is room for; on a slow line, the smallest."""

    claim = Claim.ART

    def __init__(self, scene: Scene, *, is_close_up: bool = False) -> None:
        self._scene = scene
        larger = [LARGE_DICE] * is_close_up + [SIX_SIDED_DICE] * (is_close_up or not scene.is_slow)
        self._sheets = [*larger, NARROW_DICE]

    def fit(self, columns: int, rows: int) -> Box:
        fitting = (
            sheet
            for sheet in self._sheets
            if scoring.DICE * (sheet.width + 1) < columns + 1 and sheet.height + 2 <= rows
        )
        sheet = next(fitting, NARROW_DICE)
        pitch = sheet.width + 1
        apart = max(1, min(_MOST_APART, columns - 1 - scoring.DICE * pitch))
        width = scoring.DICE * pitch - 1 + apart
        return Box.holding(width, sheet.height + 2, self._placed(sheet, apart))

    def _placed(self, sheet: Piece, apart: int) -> list[tuple[int, int, Box]]:
        scene, state = self._scene, self._scene.state
        turn = state.turn if state.turn.dice else state.last_turn
        pitch, below = sheet.width + 1, sheet.height + 1
        resting = ROLLED if scoring.keeps(turn.dice) or scene.tumble else ZILCHED
        is_mine, is_small = scene.place == state.current, sheet is NARROW_DICE

        def die(colour: int, face: int) -> Picture:
            return scene.gallery.picture(sheet, colour * scoring.SIDES + face - 1)

        placed = []
        for position, face in enumerate(turn.dice):
            is_selected, key = position in turn.selected, str(position + 1)
            if scene.tumble:
                spun = (face + scene.tumble + position) % scoring.SIDES + 1
                layers = [(0, (position + scene.tumble) % 2, die(ROLLED, spun))]
            else:
                layers = [
                    (0, int(not is_selected), die(SELECTED if is_selected else resting, face))
                ]
            if state.turn.dice and is_mine:
                name = (selected if is_selected else hotkey)(key)
                name = label("[") + name + label("]") if is_small else label("key ") + name
                layers.append(((sheet.width - 4) // 2 + is_small, below, lettering(name)))
            box = Box(sheet.width, below + 1, layers).touching(key if state.turn.dice else "R")
            placed.append((position * pitch + (0 if turn.kept else apart // 2), 0, box))
        aside = len(turn.dice) * pitch + apart
        for position, face in enumerate(turn.kept):
            placed.append((aside + position * pitch, 1, Box.of(die(KEPT, face))))
        if turn.kept:
            middle = aside + (len(turn.kept) * pitch - 1) // 2
            placed.append(
                (middle - 2, below, Box.of(lettering((label if is_small else kept)("kept"))))
            )
        return placed
