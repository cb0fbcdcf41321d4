"""The board's news. An item is data; `screens/stories.py` puts it into words.

Most items are found by counting the record, and belong to the score table whose count found them.
So they come and go with it. The rest are simply reported as they happen.
"""

import math
from enum import StrEnum
from typing import NamedTuple

from door.errors import Refusal
from door.players.players import SHUT_OUT_SQL
from door.reasons import Reason
from door.scores import calendar, standings
from door.scores.standings import ScoreTable
from door.store import facts
from door.store.transaction import Transaction
from door.text import tidy, width

HEADLINES_TOPIC = "headlines"  # Something that every main menu shows has changed.
LONGEST_MESSAGE = 76
ITEMS_A_DAY = 60
CALLERS_A_DAY = 20
TOLD_OF_A_KIND = 3
MOST_TOLD_OF_OVERTAKING = 20
_MESSAGE_ENDS, _MESSAGE_HAD_EXPIRED = "message ends", "message had expired"


class NewsKind(StrEnum):
    # Found by counting.
    LEAD = "lead"
    RECORD = "record"
    TITLE = "title"
    BOARD_TITLE = "board title"
    DAY_WON = "day won"
    DAY_PLACED = "day placed"
    FEAT = "feat"
    RATED = "rated"  # By how much a game moved a season's rating.
    BEAT_ENTRANT = "beat entrant"
    CUP_POINTS = "cup points"
    GAME = "game"  # Between people: see `reporting.find_game`.
    STREAK = "streak"
    STREAK_BROKEN = "streak broken"
    # Reported.
    JACKPOT = "jackpot"
    EVENT_ADDED = "event added"
    EVENT_CANCELLED = "event cancelled"
    OVERTAKEN = "overtaken"
    # Told once, to one player.
    DECLINED = "declined"
    UNANSWERED = "unanswered"
    SEAT_LOST = "seat lost"
    PLAYED_FOR = "played for"
    PAIRED = "paired"


_PUBLIC = (
    *(NewsKind.JACKPOT, NewsKind.LEAD, NewsKind.RECORD, NewsKind.DAY_WON, NewsKind.TITLE),
    *(NewsKind.BOARD_TITLE, NewsKind.FEAT, NewsKind.EVENT_ADDED, NewsKind.EVENT_CANCELLED),
    *(NewsKind.GAME, NewsKind.STREAK, NewsKind.STREAK_BROKEN),
)
_PERSONAL = (NewsKind.TITLE, NewsKind.FEAT, NewsKind.OVERTAKEN, NewsKind.DAY_PLACED)


def _is_live(alias: str) -> str:
    return f"coalesce((SELECT state = 'live' FROM score_tables WHERE id = {alias}.table_id), 1)"


LIVE_SQL = _is_live("news")
IS_COMEBACK_SQL = "has_won AND deficit >= 0.3 * score"
# Two tables can find the same feat, and a record is also a lead. Only one of each is news.
_SHOWN = f"""
    {LIVE_SQL} AND NOT EXISTS (SELECT 1 FROM players WHERE id IN (news.player_id, news.other_id)
        AND (is_banned OR is_gone OR (guest_of NOT NULL AND news.kind != 'jackpot')))
    AND NOT CASE news.kind
        WHEN 'feat' THEN EXISTS (SELECT 1 FROM news AS other INDEXED BY news_by_player
            WHERE other.player_id = news.player_id AND other.kind = 'feat'
            AND other.subject = news.subject
            AND (other.at, other.id) < (news.at, news.id) AND {_is_live("other")})
        WHEN 'lead' THEN EXISTS (SELECT 1 FROM news AS other
            WHERE other.match_id = news.match_id AND +other.kind = 'record' AND {_is_live("other")})
        WHEN 'jackpot' THEN EXISTS (SELECT 1 FROM matches
            WHERE id = news.match_id AND voided_at NOT NULL)
        WHEN 'game' THEN NOT EXISTS (SELECT 1 FROM results
            WHERE match_id = news.match_id AND NOT is_void)
        ELSE 0 END
"""
_SELECT = f"""
    SELECT at, news.kind, player_id, (SELECT label FROM players WHERE id = player_id), other_id,
        (SELECT label FROM players WHERE id = other_id), subject, points, place, out_of,
        contests.id, contests.kind, name, game, has_par, serial, run, match_id
    FROM news LEFT JOIN contests ON contests.id = contest_id WHERE {_SHOWN} AND
"""


class GameFacts(NamedTuple):
    """How a game went for the two people who finished highest in it."""

    name: str
    is_cup: bool
    has_winner: bool
    has_won: bool
    has_other_won: bool
    is_forfeit: bool
    score: int
    theirs: int
    comeback: int  # From how far behind, if it was one.


class NewsItem(NamedTuple):
    at: float
    kind: str
    player_id: int | None
    name: str
    other_id: int | None
    other_name: str
    subject: str  # The key of a game, a ladder, a feat or a league's board.
    points: int
    place: int
    out_of: int
    contest_id: int | None
    contest_kind: str
    contest: str
    contest_game: str
    is_margin: bool  # What its contest ranks by.
    serial: int
    run: int
    game: GameFacts | None


class DayLog(NamedTuple):
    day: str
    items: list[NewsItem]
    callers: list[str]  # The latest first.
    calls: int


class Finder(NamedTuple):
    """A count of one score table, at one point in the record."""

    tx: Transaction
    table_id: int
    serial: int
    at: float

    def finds(self, kind: NewsKind, player_id: int | None, **details: object) -> None:
        point = {"table_id": self.table_id, "serial": self.serial, "at": self.at}
        self.tx.insert("news", **point, kind=kind, player_id=player_id, **details)

    def has_found(self, kind: NewsKind, player_id: int, column: str, value: object) -> bool:
        query = f"SELECT 1 FROM news WHERE (player_id, kind, +table_id, {column}) = (?, ?, ?, ?)"
        return bool(self.tx.row(query, player_id, kind, self.table_id, value))

    def awards(self, player_id: int, feat: str) -> None:
        if not self.has_found(NewsKind.FEAT, player_id, "subject", feat):
            self.finds(NewsKind.FEAT, player_id, subject=feat)


def player_topic(player_id: int) -> str:
    return f"player {player_id}"


def newest(tx: Transaction) -> int:
    return int(facts.get(tx, "serial"))


def next_serial(tx: Transaction) -> int:
    """Serial numbers, and not the clock, decide which news a player has read."""
    facts.put(tx, "serial", serial := newest(tx) + 1)
    return serial


def report(
    tx: Transaction, kind: NewsKind, player_id: int | None = None, **details: object
) -> None:
    tx.insert("news", serial=next_serial(tx), at=tx.now, kind=kind, player_id=player_id, **details)
    if player_id is None:
        tx.broadcast(HEADLINES_TOPIC)


def notify(tx: Transaction, kind: NewsKind, player_id: int | None, **details: object) -> None:
    """Report something that one player is to be told once, by `matches.notices`."""
    report(tx, kind, player_id, is_untold=True, **details)
    tx.broadcast(player_topic(player_id or 0))


def report_overtaking(tx: Transaction, table: ScoreTable, player_id: int, was: int | None) -> None:
    """Tell those whom a game has just taken this player past. `was` is the ranking before it."""
    table_id = standings.live_id(tx, table)
    query = "SELECT ranking FROM standings WHERE (table_id, player_id) = (?, ?) AND +is_listed"
    ranking = tx.value(query, table_id, player_id)
    if ranking is None or (was is not None and ranking <= was):
        return
    for (passed,) in tx.rows(
        f"SELECT player_id FROM {standings.LISTED_SQL} AND ranking < ? AND ranking > ?"
        " ORDER BY ranking DESC LIMIT ?",
        *(table_id, ranking, -(2**31) if was is None else was, MOST_TOLD_OF_OVERTAKING),
    ):
        details = {"other_id": player_id, "subject": table.ladder, "contest_id": table.contest_id}
        report(tx, NewsKind.OVERTAKEN, passed, **details)
        tx.broadcast(player_topic(passed))
        tx.run(  # These are many, and only the latest are ever told.
            "DELETE FROM news WHERE id IN (SELECT id FROM news WHERE player_id = ? AND kind = ?"
            " ORDER BY serial DESC LIMIT -1 OFFSET ?)",
            *(passed, NewsKind.OVERTAKEN, TOLD_OF_A_KIND),
        )


def note_call(tx: Transaction, player_id: int, day: str) -> None:
    tx.run("INSERT OR IGNORE INTO callers (day, player_id) VALUES (?, ?)", day, player_id)


def set_message(tx: Transaction, typed: str, seconds: int | None = None) -> None:
    """The message of the day. An empty one takes it down."""
    if width(tidy(typed)) > LONGEST_MESSAGE:
        raise Refusal(Reason.MESSAGE_IS_LONG, most=LONGEST_MESSAGE)
    facts.put(tx, "message", tidy(typed))
    facts.put(tx, _MESSAGE_ENDS, seconds and tx.now + seconds)
    announce_message(tx)


def message(tx: Transaction) -> str:
    return "" if _has_message_expired(tx) else facts.get(tx, "message") or ""


def message_ends_at(tx: Transaction) -> float | None:
    moment: float | None = facts.get(tx, _MESSAGE_ENDS)
    return moment


def _has_message_expired(tx: Transaction) -> bool:
    return (message_ends_at(tx) or math.inf) <= tx.now


def is_message_unannounced(tx: Transaction) -> bool:
    """Whether the message has expired, or come back, since the bulletins were last told."""
    return _has_message_expired(tx) != bool(facts.get(tx, _MESSAGE_HAD_EXPIRED))


def announce_message(tx: Transaction) -> None:
    facts.put(tx, _MESSAGE_HAD_EXPIRED, _has_message_expired(tx))
    tx.broadcast(HEADLINES_TOPIC)
    standings.announce_change(tx)


def read_up_to(tx: Transaction, player_id: int) -> int:
    return int(tx.value("SELECT news_read FROM players WHERE id = ?", player_id))


def mark_read(tx: Transaction, player_id: int, serial: int) -> None:
    tx.run("UPDATE players SET news_read = ? WHERE id = ?", serial, player_id)


def concerning(tx: Transaction, player_id: int, after: int, season_id: int) -> list[NewsItem]:
    """The latest few of each kind; and the last Daily's winners, for one who has no result."""
    own = [
        item
        for kind in _PERSONAL
        for item in items(
            tx,
            "player_id = ? AND news.kind = ? AND serial > ? ORDER BY serial DESC, news.id DESC"
            " LIMIT ?",
            *(player_id, kind, after, 1 if kind is NewsKind.DAY_PLACED else TOLD_OF_A_KIND),
        )
        if kind is not NewsKind.OVERTAKEN or _is_still_ahead(tx, item, season_id)
    ]
    last_won = tx.row(
        f"SELECT at, serial, contest_id FROM news WHERE kind = ? AND {LIVE_SQL} ORDER BY at DESC"
        " LIMIT 1",
        NewsKind.DAY_WON,
    )
    placed = {item.contest_id for item in own if item.kind == NewsKind.DAY_PLACED}
    if not last_won or last_won[1] <= after or last_won[2] in placed:
        return own
    return own + items(
        tx, "news.kind = ? AND at = ? LIMIT ?", NewsKind.DAY_WON, last_won[0], TOLD_OF_A_KIND
    )


def _is_still_ahead(tx: Transaction, item: NewsItem, season_id: int) -> bool:
    table_id = standings.live_id(tx, ScoreTable(item.subject, season_id))
    passed, passer = (
        standings.line_of(tx, table_id, one or 0) for one in (item.player_id, item.other_id)
    )
    return bool(passed and passer and passer.ranking > passed.ranking)


def of_day(tx: Transaction, day: str) -> DayLog:
    zone = calendar.zone_of(tx.settings)
    window = calendar.start_of(day, zone), calendar.end_of(day, zone)
    condition = "news.kind = ? AND at >= ? AND at < ? ORDER BY at DESC, news.id DESC LIMIT ?"
    found = [  # One kind at a time, as the index has each in order.
        item
        for kind in reversed(_PUBLIC)
        for item in items(tx, condition, kind, *window, ITEMS_A_DAY)
    ]
    callers = tx.rows(
        "SELECT label FROM callers JOIN players ON players.id = player_id"
        " WHERE day = ? AND NOT (is_banned OR is_gone) ORDER BY callers.id DESC LIMIT ?",
        *(day, CALLERS_A_DAY),
    )
    calls = tx.value(
        "SELECT callers - (SELECT count(*) FROM callers"
        f" WHERE player_id IN {SHUT_OUT_SQL} AND day = call_days.day) FROM call_days WHERE day = ?",
        day,
    )
    found.sort(key=lambda item: -item.at)
    return DayLog(day, found[:ITEMS_A_DAY], [name for (name,) in callers], calls or 0)


def latest_days(tx: Transaction, most: int) -> list[DayLog]:
    """The last days up to today on which anything happened, the newest first."""
    logs: list[DayLog] = []
    day = calendar.shifted(calendar.today(tx), 1)
    while len(logs) < most and (day := _last_day_before(tx, day)):
        if (log := of_day(tx, day)).items or log.calls:
            logs.append(log)
    return logs


def _last_day_before(tx: Transaction, day: str) -> str:
    zone = calendar.zone_of(tx.settings)
    query = "SELECT max(at) FROM news WHERE kind = ? AND at < ?"
    moments = (tx.value(query, kind, calendar.start_of(day, zone)) for kind in _PUBLIC)
    days = [calendar.day_of(moment, zone) for moment in moments if moment is not None]
    return max([*days, tx.value("SELECT max(day) FROM call_days WHERE day < ?", day) or ""])


def items(tx: Transaction, condition: str, *values: object) -> list[NewsItem]:
    found = []
    for *row, match_id in tx.rows(f"{_SELECT} {condition}", *values):
        item = NewsItem._make([*row, None])
        if item.kind == NewsKind.GAME:
            item = item._replace(game=_game_facts(tx, match_id, item.player_id, item.other_id))
        found.append(item)
    return found


def _game_facts(tx: Transaction, match_id: int, *player_ids: int | None) -> GameFacts:
    """In the middle of a merge, a result may no longer have the id that its news has."""
    first, second, *_ = tx.rows(
        "SELECT game, is_cup, has_winner, has_won, has_forfeited, score,"
        f" deficit * ({IS_COMEBACK_SQL}) FROM results JOIN matches ON matches.id = match_id"
        " WHERE match_id = ?"
        " ORDER BY player_id NOT IN (?, ?), has_won DESC, has_forfeited, score DESC",
        *(match_id, *player_ids),
    )
    name, is_cup, has_winner, has_won, _, score, comeback = first
    *_, has_other_won, is_forfeit, theirs, _ = second
    return GameFacts(
        name, is_cup, has_winner, has_won, has_other_won, is_forfeit, score, theirs, comeback
    )
