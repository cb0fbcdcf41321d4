"""Photographs of every screen, in each of its forms."""

import asyncio
import tempfile
from pathlib import Path

import pyte

from door.games import GAMES
from door.scores.opening import open_store
from door.settings import Settings
from door.term.charsets import Charset
from scripts.shots import camera
from tests.support import rigged
from tests.support.site import ROOT, Site
from tests.support.snapshots import serving, snapshot
from tests.support.tour import EVERYDAY, Cast, Tour

IMAGES = ROOT / "docs" / "images"
IN_THE_README = ("groan", "zilch", "main menu", "review")
FORMS = {
    "contact-sheet": ((80, 24), Charset.CP437),
    "contact-sheet-narrow": ((40, 24), Charset.CP437),
    "contact-sheet-petscii": ((40, 24), Charset.PETSCII),
}
Forms = dict[str, tuple[tuple[int, int], Charset]]


async def screens_of(cast: Cast, forms: Forms) -> dict[str, dict[str, pyte.Screen]]:
    screens: dict[str, dict[str, pyte.Screen]] = {form: {} for form in forms}

    def look(name, call, signs):
        for form, terminal in forms.items():
            screens[form][name] = snapshot(call, *terminal).caller.screen

    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        dice = rigged.dice_from(site.script)
        async with (
            open_store(site.data_dir, Settings(), GAMES, dice) as store,
            serving(site, store) as server,
        ):
            await Tour(site, store, server, cast, look).everything()
        await site.close()
    return screens


def main() -> None:
    for form, screens in asyncio.run(screens_of(EVERYDAY, FORMS)).items():
        pictures = {name: camera.photograph(screen) for name, screen in screens.items()}
        camera.contact_sheet(pictures).quantize(64).save(IMAGES / f"{form}.png")
        for name in IN_THE_README if form == "contact-sheet" else ():
            path = IMAGES / f"{name.replace(' ', '-')}.png"
            camera.framed(pictures[name]).quantize(16).save(path)
        print(f"Drew {len(pictures)} screens on {IMAGES / form}.png")


if __name__ == "__main__":
    main()
