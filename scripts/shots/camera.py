"""From an emulated screen to a PNG, by way of ansilove and its VGA font."""

import subprocess
import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageDraw

from door.term.cells import COLUMNS, ROWS

COLOURS = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
WIDTH, HEIGHT = 8 * COLUMNS, 16 * ROWS
MARGIN, CAPTION = 12, 18
ACROSS = 4


def photograph(screen: pyte.Screen) -> Image.Image:
    rows = ("".join(_coded(screen.buffer[y][x]) for x in range(COLUMNS)) for y in range(ROWS))
    with tempfile.TemporaryDirectory() as scratch:
        source, picture = Path(scratch, "screen.ans"), Path(scratch, "screen.png")
        source.write_bytes("\r\n".join(rows).encode("cp437", "replace"))
        subprocess.run(["ansilove", "-q", "-o", picture, source], check=True)
        return Image.open(picture).convert("RGB").crop((0, 0, WIDTH, HEIGHT))


def framed(picture: Image.Image) -> Image.Image:
    return picture.crop((-MARGIN, -MARGIN, WIDTH + MARGIN, HEIGHT + MARGIN))


def contact_sheet(pictures: dict[str, Image.Image]) -> Image.Image:
    across, down = WIDTH + MARGIN, HEIGHT + CAPTION + MARGIN
    size = (ACROSS * across + MARGIN, -(-len(pictures) // ACROSS) * down + MARGIN)
    sheet = Image.new("RGB", size, "#282828")
    for index, (name, picture) in enumerate(pictures.items()):
        x, y = MARGIN + index % ACROSS * across, MARGIN + index // ACROSS * down
        ImageDraw.Draw(sheet).text((x, y), name, fill="#cccccc", font_size=14)
        sheet.paste(picture, (x, y + CAPTION))
    return sheet


def _coded(cell: pyte.screens.Char) -> str:
    ink = COLOURS.index(cell.fg.replace("default", "white"))
    paper = COLOURS.index(cell.bg.replace("default", "black"))
    return f"\x1b[0;{'1;' * cell.bold}{30 + ink};{40 + paper}m{cell.data}"
