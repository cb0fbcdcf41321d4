"""A scripted visit to every screen, on a board with made-up players."""

import asyncio
import random
import tempfile
from pathlib import Path

from PIL import Image

from door.games import GAMES
from door.scores import seasons
from door.scores.opening import open_store
from door.settings import Settings
from scripts.shots import camera
from tests.support.caller import Caller, terminal_type
from tests.support.people import scored
from tests.support.site import ROOT, Server, Site
from tests.support.tables import bank, seat

IMAGES = ROOT / "docs" / "images"
IN_THE_README = ("title", "groan", "zilch", "review")
REGULARS = "Mab,Quill,Fizz,Nine Lives,Hex,Wren,Ajax,Pip,Sprocket,Dame Luck,Modem Mouse,Ash,Kit"
SETTLING_SECONDS = 0.3
A_GAME_OF_GROAN = (
    "345 266 s 456 12J 3G5 556 s 112 s 234 GG6 666 145 s G22 455 36J 246 s 135 224 356 466 155 "
    "GG2 123 4G4 566 344 s 25J 446 G15 236 s"
)


class Tour:
    def __init__(self, site: Site, server: Server) -> None:
        self.site, self.server = site, server
        self.pictures: dict[str, Image.Image] = {}

    async def shoot(self, name: str, caller: Caller, keys: str, sign: str) -> None:
        await caller.does(keys, sign)
        await asyncio.sleep(SETTLING_SECONDS)
        self.pictures[name] = camera.photograph(caller.screen)

    async def groan(self, robin: Caller) -> None:
        moves = A_GAME_OF_GROAN.split()
        self.site.load_dice(*(move for move in moves if move != "s"), "456", "3GJ")
        keys = "".join("s" if move == "s" else "r" for move in moves)
        await self.shoot("groan", robin, f"g{keys}rrc", "Coach:")
        await self.shoot("help", robin, "?", "Press any key")
        for name, roll, words in (("a triple", "555", "triple"), ("a win", "JJJ", "whole pot")):
            self.site.load_dice(roll)
            await robin.does(" r", words)
            await asyncio.sleep(SETTLING_SECONDS)
            dice = robin.rows[2:13]
            await robin.until(lambda dice=dice: robin.rows[2:13] != dice)
            await self.shoot(name, robin, "", "Rolled")
            robin.press("?")
        await self.shoot("game over", robin, " sqy", "Final score")
        await self.shoot("review", robin, "v", "Accuracy")
        await robin.does("q\r", "Who's on")

    async def zilch(self, robin: Caller) -> None:
        others = [await self.server.player(name) for name in ("Tinker", "Lord Vex", "Zoë", "Oak")]
        await seat(others)
        for poses, other in zip((4, 5, 7, 1), others, strict=True):
            other.press("p" + "p" * poses + "q")
        await self.shoot("lobby", robin, "z", "4 of 12")
        await self.shoot("waiting table", robin, "j", "5 players seated")
        self.site.load_dice("2")
        robin.press("s")
        tinker, vex, zoe, oak = others
        for other, roll in ((tinker, "111534"), (zoe, "666123"), (vex, "112233"), (oak, "555123")):
            await bank(self.site, other, roll)
        self.site.load_dice("444236", "153", "22")
        vex.press("tgo on, roll it\r")
        await robin.sees("Your turn")
        await self.shoot("zilch", robin, "rar12", "Selected 150")
        await self.shoot("scoring card", robin, "i", "Three different pairs")
        await self.shoot("player menu", robin, "qp", "Leave Game")
        await self.shoot("dice close-up", robin, "cq", "Score  0")
        await self.shoot("score sheet", robin, "pcq", "Best turn")
        await self.shoot("a zilch", robin, "pcq2r", "ZILCH!")
        for other in (vex, zoe, oak):
            await other.does("qy", "Join a game")
        tinker.press("qy")
        await self.shoot("winner", robin, "", "Your rating")
        await robin.does("qq", "Who's on")

    async def everything(self) -> None:
        robin = await self.server.call()
        await self.shoot("title", robin, "", r"████[^\0]*Handle:")
        await self.shoot("sign-up", robin, "Robin\r", "not encrypted")
        await self.shoot("main menu", robin, "dice\rdice\r", "Who's on")
        await self.groan(robin)
        await self.zilch(robin)
        for name, keys, sign in (
            ("high scores", "h", "Page 1"),
            ("hall of fame", "qf", "champions"),
            ("card", "qc", "Points fed"),
            ("who's on", "qw", "players on now"),
            ("instructions", "qi", "Three GROANs"),
            ("zilch instructions", "n", "Hot dice"),
            ("options", "qo", "Character set"),
            ("ssh keys", "k", "Add a key"),
        ):
            await self.shoot(name, robin, keys, sign)
        await self.site.output("sysop", "Robin")
        robin = await self.server.call()
        await self.shoot("sysop", robin, "Robin\rdice\rs", "Kick a caller")
        plain = await self.server.call(first=terminal_type("dumb"))
        self.site.load_dice("456", "3G5")
        await self.shoot("plain mode", plain, "Robin\rdice\rgrrs", "Saved 15")


async def populate(site: Site) -> None:
    chance, names = random.Random(1992), REGULARS.split(",")
    async with open_store(site.data_dir, Settings(), GAMES) as store:
        for season in range(4):
            for _ in range(120):
                await scored(store, chance.choice(names), round(chance.gauss(225, 55)))
            if season < 3:
                site.sql(
                    "UPDATE seasons SET name = ? WHERE ended_at IS NULL", f"1992-0{season + 1}"
                )
                await store.write(seasons.current)


async def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        try:
            await populate(site)
            tour = Tour(site, await site.serve())
            await tour.everything()
        finally:
            await site.close()
    for name in IN_THE_README:
        camera.framed(tour.pictures[name]).quantize(16).save(IMAGES / f"{name}.png")
    camera.contact_sheet(tour.pictures).quantize(64).save(IMAGES / "contact-sheet.png")
    print(f"Drew {len(tour.pictures)} screens in {IMAGES}")


if __name__ == "__main__":
    asyncio.run(main())
