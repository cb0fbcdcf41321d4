"""From an emulated screen to a PNG, by way of ansilove and its VGA font."""

import subprocess
import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageDraw

COLOURS = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
MARGIN, CAPTION = 12, 18
SHEET_WIDTH = 2700


def photograph(screen: pyte.Screen) -> Image.Image:
    columns = range(screen.columns - 1)
    rows = ("".join(_coded(screen.buffer[y][x]) for x in columns) for y in range(screen.lines))
    with tempfile.TemporaryDirectory() as scratch:
        source, picture = Path(scratch, "screen.ans"), Path(scratch, "screen.png")
        source.write_bytes("\r\n".join(rows).encode("cp437", "replace"))
        width = str(screen.columns)
        subprocess.run(["ansilove", "-q", "-c", width, "-o", picture, source], check=True)
        return Image.open(picture).convert("RGB").crop((0, 0, 8 * len(columns), 16 * screen.lines))


def framed(picture: Image.Image) -> Image.Image:
    return picture.crop((-MARGIN, -MARGIN, picture.width + MARGIN, picture.height + MARGIN))


def contact_sheet(pictures: dict[str, Image.Image], width: int = SHEET_WIDTH) -> Image.Image:
    first = next(iter(pictures.values()))
    across, down = first.width + MARGIN, first.height + CAPTION + MARGIN
    in_a_row = width // across
    size = (in_a_row * across + MARGIN, -(-len(pictures) // in_a_row) * down + MARGIN)
    sheet = Image.new("RGB", size, "#282828")
    for index, (name, picture) in enumerate(pictures.items()):
        x, y = MARGIN + index % in_a_row * across, MARGIN + index // in_a_row * down
        ImageDraw.Draw(sheet).text((x, y), name, fill="#cccccc", font_size=14)
        sheet.paste(picture, (x, y + CAPTION))
    return sheet


def _coded(cell: pyte.screens.Char) -> str:
    ink = COLOURS.index(cell.fg.replace("default", "white"))
    paper = COLOURS.index(cell.bg.replace("default", "black"))
    return f"\x1b[0;{'1;' * cell.bold}{30 + ink};{40 + paper}m{cell.data}"
