"""Opening tables, and finding a seat at one."""

from collections.abc import Sequence
from functools import reduce
from itertools import count

from door.errors import Refusal
from door.games.zilch.computers import COMPUTERS
from door.games.zilch.rules import seating
from door.games.zilch.rules.table import Deed, Phase, Rules, Seat, Table
from door.players import players
from door.store.transaction import Transaction
from door.store.zilch import codec, seats, tables
from door.store.zilch.tables import Snapshot


def listing(tx: Transaction, first: int, last: int) -> tuple[list[Snapshot], int]:
    """The open tables with these numbers, and the highest number in use."""
    ids = tx.rows(
        "SELECT id FROM zilch_tables WHERE number BETWEEN ? AND ? ORDER BY number", first, last
    )
    highest = tx.value("SELECT max(number) FROM zilch_tables") or 0
    return [tables.load(tx, table_id) for (table_id,) in ids], highest


def join(tx: Transaction, player_id: int, table_id: int) -> Snapshot:
    if seats.table_of(tx, player_id) not in (None, table_id):
        raise Refusal("You already have a seat at another table.")
    player = players.get(tx, player_id)
    seat = Seat(player.name, player_id, pose=player.options.pose)
    return tables.change(tx, table_id, lambda table: seating.join(table, seat))


def join_any(tx: Transaction, player_id: int) -> Snapshot:
    """A seat with whoever has waited longest, or else at a new table."""
    for (table_id,) in tx.rows("SELECT id FROM zilch_tables WHERE due IS NULL ORDER BY id"):
        if None in tables.load(tx, table_id).table.seats:
            return join(tx, player_id, table_id)
    return open_table(tx, player_id)


def open_table(tx: Transaction, player_id: int) -> Snapshot:
    snapshot = join(tx, player_id, _new_table(tx))
    tx.broadcast(seats.INVITATION_TOPIC, (snapshot.id, players.get(tx, player_id).name))
    return snapshot


def play_computers(tx: Transaction, player_id: int, temperaments: Sequence[str]) -> Snapshot:
    table_id = join(tx, player_id, _new_table(tx)).id
    _seat_computers(tx, table_id, temperaments)
    return tables.start(tx, table_id, player_id)


def rematch(tx: Transaction, player_id: int, old: Snapshot) -> Snapshot:
    """The first to ask opens the new table, and the others join it."""
    temperaments = [seat.temperament for _, seat in old.table.occupied() if not seat.player]
    next_id = tx.value("SELECT rematch FROM zilch_tables WHERE id = ?", old.id)
    following = tables.find(tx, next_id) if next_id else None
    if following and following.table.phase is Phase.WAITING:
        return join(tx, player_id, following.id)
    if temperaments and not old.table.is_rated and old.table.place_of(player_id) is not None:
        return play_computers(tx, player_id, temperaments)
    if following and following.table.is_under_way:
        return following  # Too late for a seat, but not to watch.
    table_id = open_table(tx, player_id).id
    is_listed = tx.run(
        "UPDATE zilch_tables SET rematch = ? WHERE id = ?", table_id, old.id
    ).rowcount
    if is_listed and (place := old.table.place_of(player_id)) is not None:
        tables.change(tx, old.id, lambda table: table.noting(Deed.ASKED_AGAIN, place))
    return _seat_computers(tx, table_id, temperaments)


def add_computer(table: Table, temperament: str = "") -> Table:
    """With no temperament given, whichever the table has fewest of."""
    present = [seat.temperament for _, seat in table.occupied()]
    temperament = temperament or min(COMPUTERS, key=present.count)
    twins = present.count(temperament)
    name = COMPUTERS[temperament].name
    return seating.join(
        table, Seat(f"{name.split()[-1]} #{twins + 1}" if twins else name, 0, temperament)
    )


def remove_computer(table: Table) -> Table:
    places = [place for place, seat in table.occupied() if not seat.player]
    if table.phase is not Phase.WAITING or not places:
        raise Refusal("There is no computer player to send away.")
    return seating.leave(table, places[-1])


def _seat_computers(tx: Transaction, table_id: int, temperaments: Sequence[str]) -> Snapshot:
    return tables.change(tx, table_id, lambda table: reduce(add_computer, temperaments, table))


def _new_table(tx: Transaction) -> int:
    settings = tx.settings
    rules = Rules(settings.zilch_target, settings.zilch_entry, settings.zilch_clock_seconds)
    taken = {number for (number,) in tx.rows("SELECT number FROM zilch_tables")}
    return tx.insert(
        "zilch_tables",
        number=next(number for number in count(1) if number not in taken),
        version=0,
        state=codec.encode(Table(rules)),
        clock_set=tx.monotonic,
    )
