"""The board's news, in words."""

from door.core.plugin import Games
from door.scores import daily, feats, standings
from door.scores.news import NewsItem, NewsKind
from door.term.cells import Text
from door.text import counted, shorten
from door.ui.kit.theme import label, strong, value

NAME_COLUMNS = 24


def headline(item: NewsItem, games: Games, reader: int | None = None, today: str = "") -> Text:
    """With `today`, it says which day a Daily was. Without, it is read under that day's date."""
    who = strong(
        "You" if reader and item.player_id == reader else shorten(item.name or "", NAME_COLUMNS)
    )
    points = value(item.points)
    match item.kind:
        case NewsKind.JACKPOT:
            return who + label(" won the Jackpot of ") + points
        case NewsKind.LEAD:
            return who + label(f" took the lead in {item.subject} with ") + points
        case NewsKind.RECORD:
            return who + label(f" set a {item.subject} record of ") + points
        case NewsKind.TITLE:
            return who + value(f" won {item.subject}!")
        case NewsKind.BOARD_TITLE:
            return strong(item.detail) + value(f" is the top board of season {item.subject}!")
        case NewsKind.DAY_WON:
            won = label(f" won {_daily_of(item.day, today)} with ") + points
            return who + won + label(f"; par was {item.detail}")
        case NewsKind.DAY_PLACED:
            earned = value(counted(item.points, "point"))
            return (
                who + label(f" came {item.detail} in {_daily_of(item.day, today)}, for ") + earned
            )
        case NewsKind.FEAT if feat := feats.every(games).get(item.subject):
            return who + label(" earned ") + value(feat.title) + label(f", for {feat.earned_by}")
        case NewsKind.OVERTAKEN if ladder := standings.ladders(games).get(item.subject):
            passer = strong(shorten(item.other_name, NAME_COLUMNS))
            return passer + label(f" overtook you in {ladder.title}")
        case NewsKind.DECLINED:
            return strong(shorten(item.other_name, NAME_COLUMNS)) + label(
                " declined your challenge"
            )
        case NewsKind.UNANSWERED:
            return label(f"Your {item.subject} challenge was not taken up")
        case NewsKind.SEAT_LOST:
            return label(f"Your line dropped, so you lost your seat at {item.subject}")
        case NewsKind.EVENT_ADDED:
            return label(f"A new {item.detail} event: ") + value(item.subject)
        case NewsKind.EVENT_CANCELLED:
            return value(item.subject) + label(" is cancelled")
    return ()


def callers(names: list[str], calls: int) -> Text:
    more = f" and {calls - len(names)} more" * (calls > len(names))
    listed = ", ".join(shorten(name, NAME_COLUMNS) for name in names)
    return label("Last callers: ") + strong(listed) + label(more) if names else ()


def _daily_of(day: str, today: str) -> str:
    if not today:
        return "the Daily"
    return "yesterday's Daily" if day == daily.shifted(today, -1) else f"the Daily of {day}"
