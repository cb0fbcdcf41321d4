"""Limits that keep the ratings honest and the lobby quiet."""

from collections.abc import Set

from door.errors import Refusal
from door.matches.match import Match
from door.plugin import variant_in
from door.reasons import Reason
from door.scores import calendar
from door.settings import Settings
from door.store.transaction import Transaction

RATED_GAMES_A_DAY = 3
OPENINGS_AT_ONCE = 10
SECONDS_AN_OPENING = 6


def is_unrated(tx: Transaction, match: Match) -> bool:
    is_irregular = match.is_friendly or has_other_terms(match, tx.settings)
    return is_irregular or match.has_guest or has_played_enough_today(tx, match)


def has_house_rules(match: Match, settings: Settings) -> bool:
    return not match.game.is_boards_own(variant_in(match.options), settings)


def has_other_terms(match: Match, settings: Settings) -> bool:
    """Whether its rules, or at a table its target, differ from the board's."""
    usual, chosen = match.game.options(settings), match.game.table_choices
    has_other_choice = match.pace.has_table and any(
        match.options[key] != usual[key] for key in chosen
    )
    return has_other_choice or has_house_rules(match, settings)


def has_played_enough_today(tx: Transaction, match: Match) -> bool:
    """Whether these very people have already begun all the rated games that they may."""
    people = {seat.player_id for seat in match.people().values() if seat.player_id}
    return len(people) > 1 and _rated_today(tx, people, match.id) >= RATED_GAMES_A_DAY


def count_opening(tx: Transaction, player_id: int) -> None:
    """Limit how fast a player opens tables and challenges, with a leaky bucket of seconds."""
    most = OPENINGS_AT_ONCE * SECONDS_AN_OPENING
    owed = tx.value("SELECT openings_clear_at FROM players WHERE id = ?", player_id) - tx.now
    if not 0 < owed <= most:  # More than the most means that the clock was put back.
        owed = 0
    owed += SECONDS_AN_OPENING
    if owed > most:
        raise Refusal(Reason.OPENING_TOO_FAST, most=OPENINGS_AT_ONCE)
    tx.run("UPDATE players SET openings_clear_at = ? WHERE id = ?", tx.now + owed, player_id)


def _rated_today(tx: Transaction, people: Set[int], match_id: int) -> int:
    midnight = calendar.last_midnight(tx)
    companies = tx.rows(
        "SELECT (SELECT group_concat(player_id) FROM seats WHERE match_id = id AND NOT is_pending)"
        " FROM seats JOIN matches ON id = match_id WHERE player_id = ? AND id != ?"
        " AND (seats.ended_at IS NULL OR seats.ended_at >= ?) AND began_at BETWEEN ? AND ?"
        " AND NOT is_unrated",
        *(min(people), match_id, midnight, midnight, tx.now),
    )
    return sum(set(map(int, company.split(","))) == people for (company,) in companies)
