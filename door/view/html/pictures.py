"""The art as SVG. A cell is two units wide and four high, so a half block is a square pixel."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup

from door.term.cells import BLACK, Cell, Picture, ink_of, paper_of
from door.view.art import pieces

ACROSS, DOWN = 2, 4
_COLOURS = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff".split()  # noqa: SIM905
_SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75, "█": 1}
_SHAPES = {"▌": "h1v4h-1z", "▐": "m1 0h1v4h-1z", "■": "m.25 1.25h1.5v1.5h-1.5z"}
_LETTER = Markup('<text x="{}" y="{}" fill="#{}">{}</text>')


def _mixed(ink: int, paper: int, share: float) -> str:
    pairs = zip(_COLOURS[ink], _COLOURS[paper], strict=True)
    return "".join(f"{round(int(a, 16) * share + int(b, 16) * (1 - share)):x}" for a, b in pairs)


def _pixel(cell: Cell, half: str) -> str:
    char, look = cell
    return _mixed(ink_of(look), paper_of(look), 1 if char == half else _SHADES.get(char, 0))


def _shapes(picture: Picture) -> Iterator[str]:
    """Black is left out, so that the page shows through."""
    pixels: defaultdict[str, str] = defaultdict(str)
    over = []
    for y, row in enumerate(picture.rows):
        for top, half in ((y * DOWN, "▀"), (y * DOWN + 2, "▄")):
            x = 0
            for colour, run in groupby(_pixel(cell, half) for cell in row):
                width = ACROSS * len(list(run))
                pixels[colour] += f"M{x} {top}h{width}v2h-{width}z"
                x += width
        for x, (char, look) in enumerate(row):
            colour = _COLOURS[ink_of(look)]
            if char in _SHAPES:
                over.append(f'<path fill="#{colour}" d="M{x * ACROSS} {y * DOWN}{_SHAPES[char]}"/>')
            elif char not in " ▀▄" and char not in _SHADES:
                over.append(_LETTER.format(x * ACROSS + 1, y * DOWN + 3, colour, char))
    pixels.pop(_COLOURS[BLACK], None)
    yield from (f'<path fill="#{colour}" d="{path}"/>' for colour, path in pixels.items())
    yield from over


@lru_cache(maxsize=256)
def as_svg(picture: Picture, *, is_inline: bool = False) -> Markup:
    width, height = picture.width * ACROSS, picture.height * DOWN
    own = 'aria-hidden="true"' if is_inline else 'xmlns="http://www.w3.org/2000/svg"'
    return Markup(
        f'<svg {own} viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
        ' shape-rendering="crispEdges" font-family="monospace" font-size="3.4"'
        f' text-anchor="middle">{"".join(_shapes(picture))}</svg>'
    )


@lru_cache(maxsize=256)
def window(name: str, frame: int = 0) -> Markup:
    """One frame of a sheet. The sheet is fetched once, and changing the frame fetches nothing."""
    piece = pieces()[name]
    row, column = divmod(piece.first_frame + frame, piece.across or 1)
    width, height = piece.width * ACROSS, piece.height * DOWN
    # Just short of its foot, or a browser that rounds to whole pixels shows a line of the next.
    return Markup(
        '<svg class="art {}" aria-hidden="true"\nviewBox="{} {} {} {}"\n>'
        '<image href="art/{}.svg"/></svg>'
    ).format(name, column * width, row * height, width, height - 0.25, piece.file)
