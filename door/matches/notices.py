"""What a player is told once: how their games and events ended, and what was done without them.

Each waits until a screen has shown it, however many there are and however long that takes.
"""

from operator import itemgetter
from typing import NamedTuple

from door.matches import storage, summaries
from door.matches.match import Match
from door.scores import contests, standings
from door.scores.contests import Contest
from door.scores.news import NewsKind
from door.scores.standings import Standing
from door.store.transaction import Transaction

MOST_OF_A_KIND = 50  # The rest are read once these have been told.


class Ending(NamedTuple):
    id: int  # Of the match.
    match: Match
    is_out_of_the_cup: bool


class EventPlace(NamedTuple):
    id: int
    event: Contest
    standing: Standing | None
    out_of: int


class Note(NamedTuple):
    """An item of news that is for one player."""

    id: int
    kind: str
    other_name: str  # Empty if there is nobody, or they are banned.
    game: str


Notice = Ending | EventPlace | Note
_TOLD = {
    Ending: "UPDATE results SET is_untold = 0 WHERE +player_id = ? AND match_id = ?",
    EventPlace: "UPDATE entries SET is_untold = 0 WHERE player_id = ? AND contest_id = ?",
    Note: "UPDATE news SET is_untold = 0 WHERE +player_id = ? AND id = ?",
}


def waiting(tx: Transaction, player_id: int) -> list[Notice]:
    """In the order that they happened."""
    most = MOST_OF_A_KIND
    put_out_by = tx.value("SELECT lost_match_id FROM cup_members WHERE player_id = ?", player_id)
    query = f"SELECT match_id, serial {summaries.UNTOLD_RESULTS_SQL} ORDER BY id LIMIT ?2"
    serials = dict(tx.rows(query, player_id, most))
    found: list[tuple[int, Notice]] = [
        (serials[match.id], Ending(match.id, match, match.id == put_out_by))
        for match in storage.each_readable(tx, serials)
    ]
    query = f"SELECT contests.id, closed_serial {summaries.UNTOLD_ENTRIES_SQL} ORDER BY 2 LIMIT ?2"
    for event_id, serial in tx.rows(query, player_id, most):
        event = contests.get(tx, event_id)
        standing = standings.of_player(tx, event.table, player_id)
        found.append(
            (serial, EventPlace(event_id, event, standing, standings.size(tx, event.table)))
        )
    rows = tx.rows(
        "SELECT serial, id, kind, coalesce((SELECT label FROM players WHERE NOT is_banned AND id ="
        " (SELECT coalesce(merged_into, id) FROM players WHERE id = other_id)), ''), subject"
        f" {summaries.UNTOLD_NEWS_SQL} ORDER BY id LIMIT ?2",
        *(player_id, most),
    )
    found += [(serial, Note._make(note)) for serial, *note in rows]
    return [notice for _, notice in sorted(found, key=itemgetter(0))]


def note_told(tx: Transaction, player_id: int, told: list[Notice]) -> None:
    for notice in told:
        tx.run(_TOLD[type(notice)], player_id, notice.id)


def note_ending_seen(tx: Transaction, player_id: int, match_id: int) -> None:
    tx.run(_TOLD[Ending], player_id, match_id)


def note_pairing_seen(tx: Transaction, player_id: int, match_id: int) -> None:
    tx.run(
        "UPDATE news SET is_untold = 0 WHERE match_id = ? AND +player_id = ? AND +kind = ?",
        *(match_id, player_id, NewsKind.PAIRED),
    )
