"""Opening matches, finding a seat at one, and what its opener may decide before it starts."""

from collections.abc import Sequence

from door.errors import Refusal
from door.matches import access, attendance, changes, fair_play, seating, storage, summaries, topics
from door.matches.match import Match, Pace, Phase, Seat, TableEvent
from door.matches.paces import Live
from door.matches.topics import Summons
from door.players import contacts, players
from door.plugin import Variant, variant_in, with_variant
from door.reasons import Reason
from door.rules.game import Event
from door.store.transaction import Transaction
from door.text import counted

MOST_PUT_ASIDE = 10
_TABLES_SQL = "FROM matches WHERE table_number NOT NULL AND +game = ?"


def tables(
    tx: Transaction, game: str, player_id: int, first: int, last: int
) -> tuple[list[Match], int]:
    """The game's tables with these numbers, and the highest number in use."""
    query = f"SELECT id {_TABLES_SQL} AND table_number BETWEEN ? AND ? ORDER BY table_number"
    highest = tx.value(f"SELECT max(table_number) {_TABLES_SQL}", game)
    found = storage.readable(tx, query, game, first, last)
    return [access.as_seen_by(match, player_id) for match in found], highest or 0


def play_alone(tx: Transaction, game: str, player_id: int) -> Match:
    """The player's unfinished match of a game for one, or else a new one."""
    for one in summaries.unfinished(tx, player_id):
        if (
            one.game == game
            and not one.is_in_contest
            and (match := storage.find_or_retire(tx, one.match_id))
        ):
            return match
    if summaries.games_left_today(tx, tx.games[game], player_id) == 0:
        most = counted(tx.games[game].games_a_day(tx.settings), "game")
        raise Refusal(Reason.NO_GAMES_LEFT_TODAY, games=most)
    return seating.begin(tx, _open(tx, _new(tx, game), player_id), first=0)


def join(tx: Transaction, match_id: int, player_id: int, place: int | None = None) -> Match:
    """Seat a player at a waiting table, in the given place if there is one."""
    _require_no_other_table(tx, player_id, match_id)
    match = storage.load(tx, match_id)
    access.require_welcome(match, player_id)
    match = seating.seat_player(tx, match, player_id)
    return match if place is None else seating.move(tx, match_id, player_id, place)


def admit(tx: Transaction, match: Match, player_id: int) -> Match:
    """Seat a player who has a link, which admits them even to a private table."""
    _require_no_other_table(tx, player_id, match.id)
    return seating.seat_player(tx, match, player_id)


def first_open(tx: Transaction, game: str, player_id: int) -> Match | None:
    """The waiting table that holds a seat for them; or else the one that has waited longest."""
    query = f"SELECT id {_TABLES_SQL} AND phase = 'waiting' ORDER BY +id"
    waiting = list(storage.readable(tx, query, game))
    held = [match for match in waiting if match.place_of(player_id) is not None]
    found = (*held, *(match for match in waiting if _is_open(match)))
    return next((one for one in found if not access.of(one, player_id).bar_to_joining), None)


def join_any(tx: Transaction, game: str, player_id: int) -> Match:
    """Join the first open table, or open one. Nobody is put under house rules unseen."""
    match = first_open(tx, game, player_id)
    if match is None or fair_play.has_house_rules(match, tx.settings):
        return open_table(tx, game, player_id)
    return join(tx, match.id, player_id)


def open_table(
    tx: Transaction,
    game: str,
    player_id: int,
    variant: Variant | None = None,
    is_private: bool = False,
) -> Match:
    fair_play.count_opening(tx, player_id)
    return _open(tx, _new(tx, game, variant)._replace(is_private=is_private), player_id)


def decline(tx: Transaction, match_id: int, player_id: int) -> None:
    """Turn down an invitation, which frees the seat that was held."""
    match = storage.find(tx, match_id)
    place = match.place_of(player_id) if match else None
    if match and place is not None and match.seats[place].is_pending:
        attendance.vacate(tx, match, place)


def play_computers(
    tx: Transaction,
    game: str,
    player_id: int,
    computers: Sequence[str],
    variant: Variant | None = None,
) -> Match:
    unfinished = summaries.unfinished(tx, player_id)
    if sum(one.game == game and one.was_left_off for one in unfinished) >= MOST_PUT_ASIDE:
        raise Refusal(Reason.TOO_MANY_PUT_ASIDE, most=MOST_PUT_ASIDE)
    # It is private until it starts, so that other callers are not invited to join.
    unlisted = _new(tx, game, variant)._replace(is_private=True)
    match = _open(tx, unlisted, player_id)
    match = seating.begin(tx, _with_computers(tx, match, computers))
    return changes.save(tx, match, match._replace(is_private=False))


def rematch(tx: Transaction, match_id: int, player_id: int) -> Match:
    """The first of its players to ask opens the new table, and the others join it."""
    old = access.view(tx, match_id, player_id)
    access.require_welcome(old, player_id)
    following, place = storage.rematch_of(tx, old), old.place_of(player_id)
    if following and following.phase is Phase.WAITING:
        return join(tx, following.id, player_id)
    if place is None:
        raise Refusal(Reason.REMATCH_IS_FOR_PLAYERS)
    computers = [seat.computer for seat in old.seats.values() if seat.computer]
    if computers and not old.is_between_people:
        return play_computers(tx, old.game.name, player_id, computers, variant_in(old.options))
    if following and following.table:
        if not access.of(following, player_id).may_see:
            raise Refusal(Reason.REMATCH_HAS_BEGUN)
        return following  # Too late for a seat, but not to watch.
    # If they have had one rematch already, its talk is not this one's.
    room = None if following else old.room or old.id
    match = Match(0, old.game, old.options, old.pace, {}, previous_id=old.id, room=room)
    match = _open_rematch(tx, match, old, player_id)
    changes.save(tx, old, old.reporting([Event(TableEvent.ASKED_FOR_REMATCH, place)]))
    return _with_computers(tx, match, computers)


def _open_rematch(tx: Transaction, match: Match, old: Match, player_id: int) -> Match:
    """It holds a seat for each of the others, even one who resigned or whose line is down."""
    fair_play.count_opening(tx, player_id)
    ids = {seat.player_id for seat in old.seats.values() if seat.player_id} - {player_id}
    ids = {one for one in ids if not players.is_gone(tx, one)}
    others = [players.get(tx, one) for one in sorted(ids)]
    apart = {
        one.id for one in others if one.is_shut_out or contacts.are_apart(tx, player_id, one.id)
    }
    holds_seats = bool(ids - apart)
    match = _open(tx, match._replace(is_private=holds_seats or old.is_private), player_id)
    tx.run("UPDATE matches SET rematch = ? WHERE id = ?", match.id, old.id)
    for other in others:
        if other.id in apart:
            match = access.shut_out(tx, match, other.id)
        else:
            match = seating.add_seat(tx, match, Seat(other.name, other.id, is_pending=True))
    return match


def _new(tx: Transaction, name: str, variant: Variant | None = None) -> Match:
    game = tx.games[name]
    pace = Live(game.clock_seconds(tx.settings)) if game.most_seats > 1 else Pace()
    return Match(0, game, with_variant(game.options(tx.settings), variant), pace, seats={})


def _open(tx: Transaction, match: Match, player_id: int) -> Match:
    if attendance.needs_table(match):
        _require_no_other_table(tx, player_id)
        match = match._replace(table=attendance.free_table(tx))
    match = storage.insert(tx, match._replace(opener_id=player_id))
    return seating.seat_player(tx, match, player_id)


def _is_open(match: Match) -> bool:
    return match.is_attended and not match.is_private and len(match.seats) < match.game.most_seats


def _with_computers(tx: Transaction, match: Match, computers: Sequence[str]) -> Match:
    for computer in computers[: match.game.most_seats - len(match.seats)]:
        match = seating.seat_computer(tx, match, computer)
    return match


def _require_no_other_table(tx: Transaction, player_id: int, match_id: int = 0) -> None:
    unfinished = summaries.unfinished(tx, player_id)
    if any(one.is_at_table and one.match_id != match_id for one in unfinished):
        raise Refusal(Reason.AT_ANOTHER_TABLE)


# What the opener of a table may decide, before its game starts.


def set_option(tx: Transaction, match_id: int, player_id: int, key: str, chosen: int) -> Match:
    match = _own_table(tx, match_id, player_id)
    return changes.save(tx, match, match._replace(options={**match.options, key: chosen}))


def set_variant(tx: Transaction, match_id: int, player_id: int, variant: Variant) -> Match:
    """Only while nobody else has sat down, as they agreed to the rules that they saw."""
    match = _own_table(tx, match_id, player_id)
    if len(match.people()) > 1:
        raise Refusal(Reason.RULES_ARE_AGREED)
    return changes.save(tx, match, match._replace(options=with_variant(match.options, variant)))


def set_clock(tx: Transaction, match_id: int, player_id: int, seconds: int) -> Match:
    match = _own_table(tx, match_id, player_id)
    return changes.save(tx, match, match._replace(pace=Live(seconds)))


def set_private(tx: Transaction, match_id: int, player_id: int, is_private: bool) -> Match:
    match = _own_table(tx, match_id, player_id)
    return changes.save(tx, match, match._replace(is_private=is_private))


def open_for(
    tx: Transaction, game: str, player_id: int, guest_id: int, variant: Variant | None = None
) -> Match:
    match = open_table(tx, game, player_id, variant, is_private=True)
    return invite(tx, match.id, player_id, guest_id)


def invite(tx: Transaction, match_id: int, player_id: int, guest_id: int) -> Match:
    """The table becomes private, and holds a seat for them."""
    match = set_private(tx, match_id, player_id, True)
    guest = contacts.require_approachable(tx, player_id, guest_id)
    if match.place_of(guest_id) is not None:
        raise Refusal(Reason.SEATED_ALREADY, name=guest.name)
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
        raise Refusal(Reason.NOT_THE_HOST, name=_opener_name(match))
    return match


def _opener_name(match: Match) -> str:
    return match.seats[match.opener].name
