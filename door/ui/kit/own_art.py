"""Whether a sysop's .ans file can stand in for the one that ships."""

from pathlib import Path

from door import shipped
from door.system import owners
from door.term import art
from door.term.art import ArtError
from door.term.cells import BLANK, Picture

FEWEST_CELLS = 4
ENCODING_HINT = "If you did not draw it so, save it as CP437 (IBM PC, DOS)"


def original(name: str) -> Picture:
    return art.parse((shipped.art() / f"{name}.ans").read_bytes())


def read(path: Path, frame: tuple[int, int] | None) -> tuple[Picture, str]:
    """The picture, and a remark if some of it will not be shown. `frame` is a sheet's grid."""
    if not (shipped.art() / path.name.lower()).is_file():
        raise ArtError(f"give it one of the names in {shipped.art()}")
    try:
        with path.open("rb") as file:
            theirs = art.parse(file.read(art.LARGEST_BYTES + 1))
    except PermissionError as error:
        raise ArtError(f"{error.strerror}; open it to {owners.current_user()}") from error
    except OSError as error:
        raise ArtError(error.strerror) from error
    ours = original(path.stem.lower())
    drawn = _drawn(theirs)
    width, height = max(x for x, _ in drawn) + 1, max(y for _, y in drawn) + 1
    sizes = f"it is {width} by {height}, and the original is {ours.width} by {ours.height}"
    if frame:
        across, down = frame
        grid = f"{sizes}, in frames of {across} by {down}"
        if empty := _frames(_drawn(ours), frame) - _frames(drawn, frame):
            row, column = min(empty)
            raise ArtError(f"frame {column + 1} of row {row + 1} is empty: {grid}")
        if width > ours.width and height >= ours.height + down:
            raise ArtError(f"it is on a larger grid: {grid}. {ENCODING_HINT}")
    elif sum(x < ours.width and y < ours.height for x, y in drawn) < FEWEST_CELLS:
        raise ArtError(f"next to nothing of it would show: {sizes}. {ENCODING_HINT}")
    is_cropped = width > ours.width or height > ours.height
    return theirs, f"{path} is cropped: {sizes}. {ENCODING_HINT}." * is_cropped


def _drawn(picture: Picture) -> list[tuple[int, int]]:
    rows = enumerate(picture.rows)
    return [(x, y) for y, row in rows for x, cell in enumerate(row) if cell != BLANK]


def _frames(drawn: list[tuple[int, int]], frame: tuple[int, int]) -> set[tuple[int, int]]:
    """The row and column of each that has something in it."""
    return {(y // frame[1], x // frame[0]) for x, y in drawn}
