"""The top line of every screen: the Jackpot, and the latest news."""

from door.scores.jackpot import Change, News
from door.term.banner import Banner
from door.term.cells import Text, lettering, words
from door.text import clip
from door.ui.kit.theme import label, marked, marked_value, strong, value

WIDTH = 64
NAME_COLUMNS = 22


def headline(news: News) -> Text:
    name = clip(news.name, NAME_COLUMNS)
    match news.kind:
        case Change.FED:
            return label(f"{name} fed the pot {news.points}")
        case Change.WON:
            return strong(name) + value(f" WON THE POT OF {-news.points}!")
        case Change.ADJUSTED if news.points < 0:
            return label(f"The sysop took {-news.points} from the pot")
        case Change.ADJUSTED:
            return label(f"The sysop added {news.points} to the pot")
    return ()


def invitation(host: str, game: str) -> Text:
    return strong(clip(host, NAME_COLUMNS)) + value(f" wants players for {game}")


def banner(pot: int, news: Text) -> Banner:
    line = marked(" Jackpot ") + marked_value(f"{pot:<5} ") + label("  ") + news
    spoken = f"Jackpot {pot}" + (f" - {words(news)}" if news else "")
    return Banner(spoken, lambda columns: lettering(line).crop(0, 0, min(columns, WIDTH), 1))
