"""Opening matches, and finding a seat at one."""

from collections.abc import Sequence

from door.core.game import Event
from door.errors import Refusal
from door.matches import attendance, changes, fair_play, seating, storage, summaries
from door.matches.match import Match, Phase, Seat, TableEvent
from door.players import contacts, presence
from door.store.transaction import Transaction
from door.text import counted

MOST_PUT_ASIDE = 10
_REMOVED = "You were removed from that table."
_TABLES_SQL = "FROM matches WHERE table_number NOT NULL AND +game = ?"


def tables(tx: Transaction, game: str, first: int, last: int) -> tuple[list[Match], int]:
    """The game's tables with these numbers, and the highest number in use."""
    query = f"SELECT id {_TABLES_SQL} AND table_number BETWEEN ? AND ? ORDER BY table_number"
    highest = tx.value(f"SELECT max(table_number) {_TABLES_SQL}", game)
    return list(storage.readable(tx, query, game, first, last)), highest or 0


def play_alone(tx: Transaction, game: str, player_id: int) -> Match:
    """The player's unfinished match of a game for one, or else a new one."""
    for one in summaries.unfinished(tx, player_id):
        if (
            one.game == game
            and not one.contest_id
            and (match := storage.find_or_retire(tx, one.match_id))
        ):
            return match
    if summaries.games_left_today(tx, tx.games[game], player_id) == 0:
        most = counted(tx.games[game].games_a_day(tx.settings), "game")
        raise Refusal(f"This board allows {most} a day. Come back tomorrow.")
    return seating.begin(tx, _open(tx, _new(tx, game), player_id), first=0)


def join(tx: Transaction, match_id: int, player_id: int, place: int | None = None) -> Match:
    """With a place, in that seat."""
    _require_no_other_table(tx, player_id, match_id)
    match = storage.load(tx, match_id)
    if objection := _objection_to(tx, match, player_id):
        raise Refusal(objection)
    match = seating.seat_player(tx, match, player_id)
    return match if place is None else seating.move(tx, match_id, player_id, place)


def join_any(tx: Transaction, game: str, player_id: int) -> Match:
    """A seat that is held for them; else one with whoever has waited longest; else a new table."""
    query = f"SELECT id {_TABLES_SQL} AND phase = 'waiting' ORDER BY +id"
    waiting = list(storage.readable(tx, query, game))
    held = [match for match in waiting if match.place_of(player_id) is not None]
    for match in [*held, *(match for match in waiting if _has_room(match))]:
        if not _objection_to(tx, match, player_id):
            return join(tx, match.id, player_id)
    return open_table(tx, game, player_id)


def open_table(tx: Transaction, game: str, player_id: int, is_private: bool = False) -> Match:
    fair_play.count_opening(tx, player_id)
    return _open(tx, _new(tx, game)._replace(is_private=is_private), player_id)


def decline(tx: Transaction, match_id: int, player_id: int) -> None:
    """An invitation."""
    match = storage.find(tx, match_id)
    place = match.place_of(player_id) if match else None
    if match and place is not None and match.seats[place].is_pending:
        attendance.vacate(tx, match, place)


def play_computers(tx: Transaction, game: str, player_id: int, computers: Sequence[str]) -> Match:
    unfinished = summaries.unfinished(tx, player_id)
    if sum(one.game == game and not one.is_by_post for one in unfinished) >= MOST_PUT_ASIDE:
        raise Refusal(f"You have {MOST_PUT_ASIDE} games put aside. Finish one, from My games.")
    match = _open(tx, _new(tx, game)._replace(is_private=True), player_id)  # So nobody is called.
    match = seating.begin(tx, _with_computers(tx, match, computers))
    return changes.save(tx, match, match._replace(is_private=False))


def rematch(tx: Transaction, match_id: int, player_id: int) -> Match:
    """The first to ask opens the new table, and the others join it."""
    old = storage.load(tx, match_id)
    if was_removed(tx, old, player_id):
        raise Refusal(_REMOVED)
    computers = [seat.computer for seat in old.seats.values() if seat.computer]
    query = "SELECT rematch FROM matches WHERE id = ?"
    following, place = next(storage.readable(tx, query, old.id), None), old.place_of(player_id)
    if following and following.phase is Phase.WAITING:
        _require_no_other_table(tx, player_id, following.id)
        if was_removed(tx, following, player_id):
            raise Refusal(_REMOVED)
        return seating.seat_player(tx, following, player_id)
    if computers and not old.is_between_people and place is not None:
        return play_computers(tx, old.game.name, player_id, computers)
    if following and following.table:
        return following  # Too late for a seat, but not to watch.
    return _with_computers(tx, _open_rematch(tx, old, player_id), computers)


def _open_rematch(tx: Transaction, old: Match, player_id: int) -> Match:
    """It holds a seat for each of the others who saw the old game out and is still on."""
    fair_play.count_opening(tx, player_id)
    match = Match(
        0, old.game, old.options, old.pace, {}, previous_id=old.id, room=old.room or old.id
    )
    friends = [
        Seat(seat.name, seat.player_id, is_pending=True)
        for seat in old.people().values()
        if seat.player_id
        and seat.player_id != player_id
        and presence.is_on(tx, seat.player_id)
        and not contacts.are_apart(tx, player_id, seat.player_id)
    ]
    match = _open(tx, match._replace(is_private=bool(friends) or old.is_private), player_id)
    tx.run("UPDATE matches SET rematch = ? WHERE id = ?", match.id, old.id)
    if (place := old.place_of(player_id)) is not None:
        changes.save(tx, old, old.reporting([Event(TableEvent.ASKED_FOR_REMATCH, place)]))
    for friend in friends[: old.game.most_seats - 1]:
        match = seating.add_seat(tx, match, friend)
    return match


def _new(tx: Transaction, name: str) -> Match:
    game = tx.games[name]
    return Match(0, game, game.options(tx.settings), game.pace(tx.settings), seats={})


def _open(tx: Transaction, match: Match, player_id: int) -> Match:
    if attendance.needs_table(match):
        _require_no_other_table(tx, player_id)
        match = match._replace(table=attendance.free_table(tx))
    return seating.seat_player(
        tx, storage.insert(tx, match._replace(opener_id=player_id)), player_id
    )


def _has_room(match: Match) -> bool:
    return match.is_attended and len(match.seats) < match.game.most_seats


def _objection_to(tx: Transaction, match: Match, player_id: int) -> str:
    if match.place_of(player_id) is not None or match.phase is not Phase.WAITING:
        return ""
    if match.is_private:
        return "That table is private."
    return _REMOVED if was_removed(tx, match, player_id) else ""


def was_removed(tx: Transaction, match: Match, player_id: int) -> bool:
    return bool(
        tx.row("SELECT 1 FROM removals WHERE (match_id, player_id) = (?, ?)", match.id, player_id)
    )


def _with_computers(tx: Transaction, match: Match, computers: Sequence[str]) -> Match:
    for computer in computers[: match.game.most_seats - len(match.seats)]:
        match = seating.seat_computer(tx, match, computer)
    return match


def _require_no_other_table(tx: Transaction, player_id: int, match_id: int = 0) -> None:
    if any(
        one.is_at_table and one.match_id != match_id for one in summaries.unfinished(tx, player_id)
    ):
        raise Refusal("You already have a seat at another table.")
