"""Photographs of every screen, in each of its forms."""

import asyncio
import tempfile
from io import BytesIO
from pathlib import Path

import pyte
from PIL import Image

from door.games import GAMES
from door.scores.opening import open_store
from door.settings import Settings
from door.term.charsets import Charset
from scripts.shots import camera
from tests.support import rigged
from tests.support.site import ROOT, Server, Site
from tests.support.snapshots import as_page, serving, show_page, snapshot
from tests.support.tour import EVERYDAY, Tour
from tests.support.ways_in import Tab, chromium, phone

IMAGES = ROOT / "docs" / "images"
IN_THE_README = ("groan", "zilch", "main menu", "review")
FORMS = {
    "contact-sheet": ((80, 24), Charset.CP437),
    "contact-sheet-narrow": ((40, 24), Charset.CP437),
    "contact-sheet-petscii": ((40, 24), Charset.PETSCII),
}
DEVICES = {"contact-sheet-phone": phone(390, 720), "contact-sheet-desktop": {}}
Pictures = dict[str, Image.Image]


async def photograph_pages(server: Server, documents: dict[str, str]) -> dict[str, Pictures]:
    pictures: dict[str, Pictures] = {form: {} for form in DEVICES}
    async with chromium() as browser:
        for form, device in DEVICES.items():
            tab = await Tab.open(browser, server, **device)
            for name, document in documents.items():
                if name != "title":  # A page has a form of its own, and is showing it.
                    await show_page(tab, document)
                shot = Image.open(BytesIO(await tab.page.screenshot(scale="css"))).convert("RGB")
                pictures[form][name] = shot if device else shot.reduce(2)
    return pictures


async def photograph_everything() -> dict[str, Pictures]:
    screens: dict[str, dict[str, pyte.Screen]] = {form: {} for form in FORMS}
    documents = {}

    def look(name, call, signs):
        if name != "sign-up":
            documents[name] = as_page(call)
        for form, terminal in FORMS.items():
            screens[form][name] = snapshot(call, *terminal).caller.screen

    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        dice = rigged.dice_from(site.script)
        async with (
            open_store(site.data_dir, Settings(), GAMES, dice) as store,
            serving(site, store) as server,
        ):
            await Tour(site, store, server, EVERYDAY, look).everything()
            pictures = await photograph_pages(server, documents)
        await site.close()
    for form, named in screens.items():
        pictures[form] = {name: camera.photograph(screen) for name, screen in named.items()}
    return pictures


def main() -> None:
    for form, pictures in asyncio.run(photograph_everything()).items():
        camera.contact_sheet(pictures).quantize(64).save(IMAGES / f"{form}.png")
        for name in IN_THE_README if form == "contact-sheet" else ():
            path = IMAGES / f"{name.replace(' ', '-')}.png"
            camera.framed(pictures[name]).quantize(16).save(path)
        if form == "contact-sheet-phone":
            pictures["zilch"].quantize(64).save(IMAGES / "phone.png")
        print(f"Drew {len(pictures)} screens on {IMAGES / form}.png")


if __name__ == "__main__":
    main()
