"""Taking seats at a table, and starting its game."""

from itertools import count

from door.errors import Refusal
from door.matches import attendance, changes, fair_play, play, storage
from door.matches.match import Match, Opening, Phase, Seat, TableEvent
from door.players import players
from door.reasons import Reason
from door.rules import absence
from door.rules.game import Event, Lineup
from door.scores import contests
from door.store.transaction import Transaction


def seat_for(tx: Transaction, player_id: int) -> Seat:
    players.require_not_banned(tx, player_id)
    player = players.get(tx, player_id)
    return Seat(player.name, player_id, pose=player.options.pose, is_guest=player.is_guest)


def seat_player(tx: Transaction, match: Match, player_id: int) -> Match:
    """The player takes the seat that is held for them, or else a vacant one."""
    seat, place = seat_for(tx, player_id), match.place_of(player_id)
    if place is None or match.phase is not Phase.WAITING:
        return add_seat(tx, match, seat)
    if not match.seats[place].is_pending:
        return match
    after = match.with_seat(place, seat).reporting([Event(TableEvent.JOINED, place)], seat.name)
    return changes.save(tx, match, after)


def seat_computer(tx: Transaction, match: Match, computer: str = "") -> Match:
    """With no computer named, it seats the kind that the table has fewest of."""
    known, seats = match.game.rules.computers, match.seats.values()
    computer = computer or min(known, key=[seat.computer for seat in seats].count)
    name, taken = known[computer].name, {seat.name for seat in seats}
    names = (f"{name.split()[-1]} #{number}" if number > 1 else name for number in count(1))
    return add_seat(tx, match, Seat(next(one for one in names if one not in taken), None, computer))


def add_computer(tx: Transaction, match_id: int, player_id: int) -> Match:
    match, _ = waiting(tx, match_id, player_id)
    return seat_computer(tx, match)


def remove_computer(tx: Transaction, match_id: int, player_id: int, at: int | None = None) -> Match:
    """With no place given, it removes the computer in the highest place."""
    match, _ = waiting(tx, match_id, player_id)
    places = [place for place, seat in match.seats.items() if seat.computer and at in (None, place)]
    if not places:
        raise Refusal(Reason.NO_COMPUTER_SEATED)
    return attendance.vacate(tx, match, places[-1])


def move(tx: Transaction, match_id: int, player_id: int, new_place: int) -> Match:
    match, place = waiting(tx, match_id, player_id, Reason.SEATS_ARE_FIXED)
    if new_place != place and (taken := match.seats.get(new_place)):
        raise Refusal(Reason.SEAT_IS_TAKEN, name=taken.name)
    moved = match.with_seat(place, None).with_seat(new_place, match.seats[place])
    return changes.save(tx, match, moved)


def leave(tx: Transaction, match_id: int, player_id: int) -> Match:
    return attendance.vacate(tx, *waiting(tx, match_id, player_id, Reason.TOO_LATE_TO_LEAVE))


def set_pose(tx: Transaction, match_id: int, player_id: int, pose: int) -> Match:
    match = storage.load(tx, match_id)
    place = play.own_place(match, player_id)
    return changes.save(tx, match, match.with_seat(place, match.seats[place]._replace(pose=pose)))


def start(tx: Transaction, match_id: int, player_id: int) -> Match:
    match, _ = waiting(tx, match_id, player_id)
    match = attendance.give_up_on_the_dropped(tx, match)
    for place, seat in match.seats.items():
        if seat.is_pending:
            match = attendance.vacate(tx, match, place)
    if len(match.seats) < 2:
        raise Refusal(Reason.TAKES_TWO)
    is_unrated = fair_play.is_unrated(tx, match)
    return begin(tx, changes.save(tx, match, match._replace(is_unrated=is_unrated)))


def begin(tx: Transaction, match: Match, first: int | None = None) -> Match:
    """With no first player given, one is drawn."""
    rules, places, after = match.game.rules, tuple(match.seats), match
    if first is None:
        first = places[tx.dice(1, len(places))[0] - 1]
        after = match.reporting([Event(TableEvent.STARTED, first)])
    people = tuple(place for place in places if not match.seats[place].computer)
    lineup, season = Lineup(places, people, first), contests.stored_season_at(tx, tx.now)
    state = rules.start(match.options, lineup)
    tx.run("UPDATE matches SET season_id = ? WHERE id = ?", season.id, match.id)
    after = after._replace(
        phase=Phase.PLAYING,
        state=state,
        register=absence.start(lineup),
        opening=Opening(rules.encode(state), rules.version),
        began_at=tx.now,
        is_friendly=fair_play.has_house_rules(match, tx.settings),
    )
    return changes.save(tx, match, after)


def waiting(
    tx: Transaction, match_id: int, player_id: int, if_begun: Reason = Reason.GAME_HAS_BEGUN
) -> tuple[Match, int]:
    match = attendance.update(tx, storage.load(tx, match_id))
    place = play.own_place(match, player_id)
    if match.phase is not Phase.WAITING:
        raise Refusal(if_begun)
    return match, place


def add_seat(tx: Transaction, match: Match, seat: Seat) -> Match:
    if match.phase is not Phase.WAITING:
        raise Refusal(Reason.TOO_LATE_TO_JOIN)
    for place in _filling_order(match.game.most_seats):
        if place not in match.seats:
            after = match.with_seat(place, seat)
            if match.table:
                kind = TableEvent.INVITED if seat.is_pending else TableEvent.JOINED
                after = after.reporting([Event(kind, place)], seat.name)
            return changes.save(tx, match, after)
    raise Refusal(Reason.TABLE_IS_FULL, seats=match.game.most_seats)


def _filling_order(seats: int) -> list[int]:
    """Newcomers fill a table's two sides from the middle outwards, facing one another."""
    side = (seats + 1) // 2
    return sorted(range(seats), key=lambda at: (abs(2 * (at % side) + 1 - side), at % side, at))
