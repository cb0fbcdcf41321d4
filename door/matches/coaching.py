"""Who may ask the coach, and the mark that asking leaves."""

from door.errors import Refusal
from door.matches import changes, play, storage
from door.matches.match import Match
from door.settings import Settings
from door.store.transaction import Transaction


def objection(match: Match, settings: Settings) -> Refusal | None:
    if not settings.coach:
        return Refusal("The sysop has turned the coach off.")
    if match.pace.contest:
        return Refusal("There is no coach on shared dice.")
    if match.is_between_people:
        return Refusal("There is no coach in a rated game, or any other between people.")
    return None


def mark(tx: Transaction, match_id: int, player_id: int) -> Match:
    match = storage.load(tx, match_id)
    place = play.own_place(match, player_id)
    seat = match.seats[place]._replace(was_coached=True)
    return changes.save(tx, match, match.with_seat(place, seat))
