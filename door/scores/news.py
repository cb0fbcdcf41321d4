"""The board's log. An item is data, and names its players by id; `ui/news_words.py` words it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from door.errors import Refusal
from door.players.players import BANNED_SQL
from door.scores import seasons, standings
from door.store.transaction import Transaction
from door.text import tidy, width

HEADLINES_TOPIC = "headlines"  # Something that every main menu shows has changed.
LONGEST_MESSAGE = 76
ITEMS_A_DAY = 60
CALLERS_A_DAY = 20
TOLD_OF_A_KIND = 3


class NewsKind(StrEnum):
    JACKPOT = "jackpot"
    LEAD = "lead"
    RECORD = "record"
    TITLE = "title"
    BOARD_TITLE = "board title"
    DAY_WON = "day won"
    FEAT = "feat"
    EVENT_ADDED = "event added"
    EVENT_CANCELLED = "event cancelled"
    # The rest are not in the day's log.
    OVERTAKEN = "overtaken"
    DAY_PLACED = "day placed"
    DECLINED = "declined"
    UNANSWERED = "unanswered"
    SEAT_LOST = "seat lost"
    CALLED = "called"
    MESSAGE = "message"


_KINDS = tuple(NewsKind)
_PUBLIC = _KINDS[: _KINDS.index(NewsKind.OVERTAKEN)]
_PERSONAL = (NewsKind.TITLE, NewsKind.FEAT, *_KINDS[len(_PUBLIC) : _KINDS.index(NewsKind.CALLED)])
_ON_EVERY_MENU = {*_PUBLIC, NewsKind.MESSAGE} - {NewsKind.JACKPOT, NewsKind.FEAT}
_SHOWN = (
    f"news WHERE coalesce(player_id, 0) NOT IN {BANNED_SQL}"
    f" AND coalesce(other_id, 0) NOT IN {BANNED_SQL}"
)
_SELECT = (
    "SELECT day, news.kind, player_id, (SELECT label FROM players WHERE id = player_id), other_id,"
    f" (SELECT label FROM players WHERE id = other_id), points, subject, detail FROM {_SHOWN} AND"
)


class NewsItem(NamedTuple):
    day: str
    kind: str
    player_id: int | None
    name: str
    other_id: int | None
    other_name: str
    points: int
    subject: str
    detail: str


class DayLog(NamedTuple):
    day: str
    items: list[NewsItem]
    callers: list[str]  # The latest first.
    calls: int


def player_topic(player_id: int) -> str:
    return f"player {player_id}"


def report(
    tx: Transaction,
    kind: NewsKind,
    player_id: int | None = None,
    *,
    other_id: int | None = None,
    points: int = 0,
    subject: str = "",
    detail: str = "",
    day: str = "",
) -> None:
    day = day or seasons.day_of(tx.now, seasons.zone_of(tx.settings))
    tx.run(
        "INSERT INTO news VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        *(day, kind, player_id, other_id, points, subject, detail),
    )
    if kind in _ON_EVERY_MENU:
        tx.broadcast(HEADLINES_TOPIC)
    elif kind is NewsKind.OVERTAKEN and player_id:
        tx.broadcast(player_topic(player_id))
        tx.run(  # These are many, and only the latest are ever told.
            "DELETE FROM news WHERE id IN (SELECT id FROM news WHERE player_id = ? AND kind = ?"
            " ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(player_id, kind, TOLD_OF_A_KIND),
        )


def note_call(tx: Transaction, player_id: int, day: str) -> None:
    """Once a day for each player."""
    last = _items(
        tx, "player_id = ? AND kind = ? ORDER BY id DESC LIMIT 1", player_id, NewsKind.CALLED
    )
    if not last or last[0].day != day:
        report(tx, NewsKind.CALLED, player_id)


def set_message(tx: Transaction, typed: str) -> None:
    """The message of the day. An empty one takes it down."""
    if width(tidy(typed)) > LONGEST_MESSAGE:
        raise Refusal(f"The message can be {LONGEST_MESSAGE} characters long at most.")
    report(tx, NewsKind.MESSAGE, detail=tidy(typed))
    standings.announce_change(tx)


def message(tx: Transaction) -> str:
    return "".join(item.detail for item in _latest(tx, NewsKind.MESSAGE, 0))


def read_up_to(tx: Transaction, player_id: int) -> int:
    return int(tx.value("SELECT news_read FROM players WHERE id = ?", player_id))


def newest(tx: Transaction) -> int:
    return tx.value("SELECT max(id) FROM news") or 0


def mark_read(tx: Transaction, player_id: int, news_id: int) -> None:
    tx.run("UPDATE players SET news_read = ? WHERE id = ?", news_id, player_id)


def concerning(tx: Transaction, player_id: int, after: int) -> list[NewsItem]:
    """The latest few of each kind; and the last Daily's winner, for one who has no result."""
    own = [
        item
        for kind in _PERSONAL
        for item in _items(
            tx,
            "player_id = ? AND kind = ? AND id > ? ORDER BY id DESC LIMIT ?",
            *(player_id, kind, after, 1 if kind is NewsKind.DAY_PLACED else TOLD_OF_A_KIND),
        )
    ]
    placed = {item.day for item in own if item.kind == NewsKind.DAY_PLACED}
    return own + [item for item in _latest(tx, NewsKind.DAY_WON, after) if item.day not in placed]


def of_day(tx: Transaction, day: str) -> DayLog:
    ids = [news_id for kind in _PUBLIC for news_id in _last_ids(tx, day, kind, ITEMS_A_DAY)]
    items = _newest_first(tx, sorted(ids)[-ITEMS_A_DAY:])
    callers = _newest_first(tx, _last_ids(tx, day, NewsKind.CALLED, CALLERS_A_DAY))
    calls = tx.value(
        "SELECT callers - (SELECT count(*) FROM news"
        f" WHERE player_id IN {BANNED_SQL} AND kind = ? AND +day = caller_counts.day)"
        " FROM caller_counts WHERE day = ?",
        *(NewsKind.CALLED, day),
    )
    return DayLog(day, items, [item.name for item in callers], calls or 0)


def latest_days(tx: Transaction, most: int) -> list[DayLog]:
    """Of those on which anything happened, the newest first."""
    logs: list[DayLog] = []
    day = "9999"
    while len(logs) < most and (day := tx.value("SELECT max(day) FROM news WHERE day < ?", day)):
        if (log := of_day(tx, day)).items or log.calls:
            logs.append(log)
    return logs


def _last_ids(tx: Transaction, day: str, kind: NewsKind, most: int) -> list[int]:
    """One kind at a time, as the index has each in order."""
    query = f"SELECT id FROM {_SHOWN} AND day = ? AND kind = ? ORDER BY id DESC LIMIT ?"
    return [news_id for (news_id,) in tx.rows(query, day, kind, most)]


def _newest_first(tx: Transaction, ids: Sequence[int]) -> list[NewsItem]:
    return _items(tx, f"id IN ({', '.join('?' * len(ids))}) ORDER BY id DESC", *ids)


def _latest(tx: Transaction, kind: NewsKind, after: int) -> Sequence[NewsItem]:
    return _items(tx, "kind = ? AND id > ? ORDER BY id DESC LIMIT 1", kind, after)


def _items(tx: Transaction, condition: str, *values: object) -> list[NewsItem]:
    return list(map(NewsItem._make, tx.rows(f"{_SELECT} {condition}", *values)))
