"""Opening matches, and finding a seat at one."""

from collections.abc import Sequence

from door.core.game import Event
from door.errors import Refusal
from door.matches import attendance, changes, seating, storage, summaries
from door.matches.match import Match, Phase, TableEvent
from door.matches.topics import INVITATION_TOPIC
from door.store.transaction import Transaction
from door.text import counted

MOST_PUT_ASIDE = 10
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
    return seating.begin(tx, _open(tx, game, player_id), first=0)


def join(tx: Transaction, match_id: int, player_id: int) -> Match:
    _require_no_other_table(tx, player_id, match_id)
    return seating.seat_player(tx, storage.load(tx, match_id), player_id)


def join_any(tx: Transaction, game: str, player_id: int) -> Match:
    """A seat with whoever has waited longest, or else at a new table."""
    query = f"SELECT id {_TABLES_SQL} AND phase = 'waiting' ORDER BY +id"
    for match in storage.readable(tx, query, game):
        if len(match.seats) < match.game.most_seats:
            return join(tx, match.id, player_id)
    return open_table(tx, game, player_id)


def open_table(tx: Transaction, game: str, player_id: int) -> Match:
    match = _open(tx, game, player_id)
    [opener] = match.seats.values()
    tx.broadcast(INVITATION_TOPIC, (match.id, opener.name, match.game.title))
    return match


def play_computers(tx: Transaction, game: str, player_id: int, computers: Sequence[str]) -> Match:
    unfinished = summaries.unfinished(tx, player_id)
    if sum(one.game == game and not one.is_by_post for one in unfinished) >= MOST_PUT_ASIDE:
        raise Refusal(f"You have {MOST_PUT_ASIDE} games put aside. Finish one, from My games.")
    return seating.begin(tx, _with_computers(tx, _open(tx, game, player_id), computers))


def rematch(tx: Transaction, match_id: int, player_id: int) -> Match:
    """The first to ask opens the new table, and the others join it."""
    old = storage.load(tx, match_id)
    computers = [seat.computer for seat in old.seats.values() if seat.computer]
    query = "SELECT rematch FROM matches WHERE id = ?"
    following, place = next(storage.readable(tx, query, old.id), None), old.place_of(player_id)
    if following and following.phase is Phase.WAITING:
        return join(tx, following.id, player_id)
    if computers and not old.is_rated and place is not None:
        return play_computers(tx, old.game.name, player_id, computers)
    if following and following.table:
        return following  # Too late for a seat, but not to watch.
    match = open_table(tx, old.game.name, player_id)
    tx.run("UPDATE matches SET rematch = ? WHERE id = ?", match.id, old.id)
    if place is not None:
        changes.save(tx, old, old.reporting([Event(TableEvent.ASKED_FOR_REMATCH, place)]))
    return _with_computers(tx, match, computers)


def _open(tx: Transaction, name: str, player_id: int) -> Match:
    game = tx.games[name]
    match = Match(0, game, game.options(tx.settings), game.pace(tx.settings), seats={})
    if attendance.needs_table(match):
        _require_no_other_table(tx, player_id)
        match = match._replace(table=attendance.free_table(tx))
    return seating.seat_player(tx, storage.insert(tx, match), player_id)


def _with_computers(tx: Transaction, match: Match, computers: Sequence[str]) -> Match:
    for computer in computers:
        match = seating.seat_computer(tx, match, computer)
    return match


def _require_no_other_table(tx: Transaction, player_id: int, match_id: int = 0) -> None:
    if any(
        one.is_at_table and one.match_id != match_id for one in summaries.unfinished(tx, player_id)
    ):
        raise Refusal("You already have a seat at another table.")
