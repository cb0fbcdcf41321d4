"""The line that every view starts with."""

from collections.abc import Callable

from door.term.cells import Picture


class Banner:
    """Made once for all callers, and drawn once for all those of one width."""

    def __init__(self, words: str, draw: Callable[[int], Picture]) -> None:
        self.words = words
        self._draw = draw
        self._pictures: dict[int, Picture] = {}

    def picture(self, columns: int) -> Picture:
        """For a canvas of this width. Views must leave the cells that it covers empty."""
        if columns not in self._pictures:
            drawn = self._draw(columns)
            self._pictures[columns] = drawn.crop(0, 0, min(columns, drawn.width), 1)
        return self._pictures[columns]
