"""The board's news, in words."""

from door.core.plugin import Games
from door.scores import calendar, honours, league, standings
from door.scores.contests import ContestKind
from door.scores.news import NewsItem, NewsKind
from door.settings import Settings
from door.term.cells import Text
from door.text import counted, shorten
from door.ui.kit.theme import label, strong, value

NAME_COLUMNS = 24


def headline(
    item: NewsItem, games: Games, settings: Settings, reader: int | None = None, today: str = ""
) -> Text:
    """With `today`, it says which day a Daily was. Without, it is read under that day's date."""
    who = strong(
        "You" if reader and item.player_id == reader else shorten(item.name or "", NAME_COLUMNS)
    )
    points, ladder = value(item.points), standings.every_ladder(games).get(item.subject)
    of_game = games.get(item.subject or item.contest_game)
    table, game = ladder.title if ladder else item.subject, of_game.title if of_game else "game"
    match item.kind:
        case NewsKind.JACKPOT:
            return who + label(" won the Jackpot of ") + points
        case NewsKind.LEAD:
            return who + label(f" took the lead in {table} with ") + points
        case NewsKind.RECORD:
            return who + label(f" set a {table} record of ") + points
        case NewsKind.TITLE:
            is_season = item.contest_kind == ContestKind.SEASON
            return who + value(
                f" won {table} in season {item.contest}!" if is_season else f" won {item.contest}!"
            )
        case NewsKind.BOARD_TITLE:
            board = strong(league.name_of(item.subject, settings))
            return board + value(f" is the top board of season {item.contest}!")
        case NewsKind.DAY_WON:
            won = label(f" won {_daily_of(item.contest, today)} with ") + points
            return who + won + label(f"; par was {item.par}")
        case NewsKind.DAY_PLACED:
            came = f" came {item.place} of {item.out_of} in {_daily_of(item.contest, today)}, for "
            return who + label(came) + value(counted(item.points, "point"))
        case NewsKind.FEAT if feat := honours.every_feat(games).get(item.subject):
            return who + label(" earned ") + value(feat.title) + label(f", for {feat.earned_by}")
        case NewsKind.OVERTAKEN:
            passer = strong(shorten(item.other_name, NAME_COLUMNS))
            return passer + label(f" overtook you in {table}")
        case NewsKind.DECLINED:
            return strong(shorten(item.other_name, NAME_COLUMNS)) + label(
                " declined your challenge"
            )
        case NewsKind.UNANSWERED:
            return label(f"Your {game} challenge was not taken up")
        case NewsKind.SEAT_LOST:
            return label(f"Your line dropped, so you lost your seat at {game}")
        case NewsKind.EVENT_ADDED:
            return label(f"A new {game} event: ") + value(item.contest)
        case NewsKind.EVENT_CANCELLED:
            return value(item.contest) + label(" is cancelled")
    return ()


def callers(names: list[str], calls: int) -> Text:
    more = f" and {calls - len(names)} more" * (calls > len(names))
    listed = ", ".join(shorten(name, NAME_COLUMNS) for name in names)
    return label("Last callers: ") + strong(listed) + label(more) if names else ()


def _daily_of(day: str, today: str) -> str:
    if not today:
        return "the Daily"
    return "yesterday's Daily" if day == calendar.shifted(today, -1) else f"the Daily of {day}"
