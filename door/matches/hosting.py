"""What the opener of a table may decide, before its game starts."""

from door.errors import Refusal
from door.matches import access, attendance, changes, fair_play, lobby, seating, topics
from door.matches.match import Match, Seat
from door.matches.paces import Live
from door.matches.topics import Summons
from door.players import contacts
from door.store.transaction import Transaction


def set_option(tx: Transaction, match_id: int, player_id: int, key: str, chosen: int) -> Match:
    match = _own_table(tx, match_id, player_id)
    return changes.save(tx, match, match._replace(options={**match.options, key: chosen}))


def set_clock(tx: Transaction, match_id: int, player_id: int, seconds: int) -> Match:
    match = _own_table(tx, match_id, player_id)
    return changes.save(tx, match, match._replace(pace=Live(seconds)))


def set_private(tx: Transaction, match_id: int, player_id: int, is_private: bool) -> Match:
    match = _own_table(tx, match_id, player_id)
    return changes.save(tx, match, match._replace(is_private=is_private))


def open_for(tx: Transaction, game: str, player_id: int, guest_id: int) -> Match:
    return invite(
        tx, lobby.open_table(tx, game, player_id, is_private=True).id, player_id, guest_id
    )


def invite(tx: Transaction, match_id: int, player_id: int, guest_id: int) -> Match:
    """The table becomes private, and holds a seat for them."""
    match = set_private(tx, match_id, player_id, True)
    guest = contacts.require_approachable(tx, player_id, guest_id)
    if match.place_of(guest_id) is not None:
        raise Refusal(f"{guest.name} has a seat here already.")
    if guest_id in match.removed:
        fair_play.count_opening(tx, player_id)  # Or removing and inviting could pester them.
        match = access.let_back(tx, match, guest_id)
    topics.summon(tx, guest_id, Summons.INVITED, _opener_name(match), match.game.title)
    return seating.add_seat(tx, match, Seat(guest.name, guest_id, is_pending=True))


def remove(tx: Transaction, match_id: int, player_id: int, other_id: int) -> Match:
    match = _own_table(tx, match_id, player_id)
    place = match.place_of(other_id)
    if place is None:
        return match
    match = access.shut_out(tx, match, other_id)
    topics.summon(tx, other_id, Summons.REMOVED, _opener_name(match), match.game.title)
    return attendance.vacate(tx, match, place)


def _own_table(tx: Transaction, match_id: int, player_id: int) -> Match:
    match, place = seating.waiting(tx, match_id, player_id)
    if place != match.opener:
        raise Refusal(f"That is for {_opener_name(match)} to decide, whose table this is.")
    return match


def _opener_name(match: Match) -> str:
    return match.seats[match.opener].name
