"""The top line of every screen: the Jackpot, and the latest news."""

from functools import partial
from typing import NamedTuple

from door.scores.jackpot import Change, PotNews
from door.term.banner import Banner
from door.term.cells import Picture, columns, lettering
from door.text import shorten, width
from door.ui.kit.layout import WIDE
from door.ui.kit.theme import label, marked, marked_value, strong, value

WIDTH = 64  # Where the screen is wide enough to have a corner too.
NAME_COLUMNS = 22
SHORTEST_NAME = 7


class Headline(NamedTuple):
    who: str = ""
    did: str = ""
    briefly: str = ""  # The same, for a narrow screen.
    is_loud: bool = False

    def __str__(self) -> str:
        return f"{shorten(self.who, NAME_COLUMNS)} {self.did}".strip()


def headline(news: PotNews) -> Headline:
    points = abs(news.points)
    match news.kind:
        case Change.FED:
            return Headline(news.name, f"fed the pot {points}", f"fed {points}")
        case Change.WON:
            return Headline(news.name, f"WON THE POT OF {points}!", f"WON {points}!", is_loud=True)
        case Change.ADJUSTED if news.points < 0:
            return Headline("The sysop", f"took {points} from the pot", f"-{points}")
        case Change.ADJUSTED:
            return Headline("The sysop", f"added {points} to the pot", f"+{points}")
    return Headline()


def invitation(host: str, game: str) -> Headline:
    return Headline(host, f"wants players for {game}", f"wants {game}", is_loud=True)


def banner(pot: int, news: Headline) -> Banner:
    spoken = f"Jackpot {pot}" + (f" - {news}" if news.did else "")
    return Banner(spoken, partial(_draw, pot, news))


def _draw(pot: int, news: Headline, screen: int) -> Picture:
    whole = WIDTH if screen >= WIDE else screen
    line = marked(" Jackpot ") + marked_value(f"{pot:<5} ") + label("  " if screen >= WIDE else " ")
    room = whole - columns(line) - 1
    is_whole = len(news.did) + min(SHORTEST_NAME, width(news.who)) <= room
    did = news.did if is_whole else news.briefly
    who = shorten(news.who, min(NAME_COLUMNS, room - len(did)))
    line += strong(who) + value(f" {did}") if news.is_loud else label(f"{who} {did}")
    return lettering(line).crop(0, 0, whole, 1)
