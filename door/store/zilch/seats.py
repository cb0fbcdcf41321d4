"""Questions about tables that need no rules. Every door asks them as it starts."""

from door.store.transaction import Transaction

LOBBY_TOPIC = "lobby"
INVITATION_TOPIC = "invitation"
# A table's own callers act on its deadline at once. This late, it must have none.
NEGLECTED_SECONDS = 2.0
# Until the call is swept up, not until its lease lapses: a locked file lapses everybody's.
IS_CONNECTED_SQL = "EXISTS (SELECT 1 FROM calls WHERE player_id = zilch_seats.player_id)"


def table_of(tx: Transaction, player_id: int) -> int | None:
    table_id: int | None = tx.value(
        "SELECT table_id FROM zilch_seats WHERE player_id = ?", player_id
    )
    return table_id


def count_waiting(tx: Transaction) -> int:
    return int(tx.value("SELECT count(*) FROM zilch_tables WHERE due IS NULL"))


def invitations(tx: Transaction) -> list[tuple[int, str]]:
    """The newest table that is waiting, if any is, and somebody at it."""
    return tx.rows(
        "SELECT table_id, label FROM zilch_seats JOIN players ON players.id = player_id"
        " JOIN zilch_tables ON zilch_tables.id = table_id WHERE due IS NULL"
        " ORDER BY table_id DESC LIMIT 1"
    )


def neglected(tx: Transaction) -> list[int]:
    """Tables that are overdue, or that do not yet know of a caller's coming or going."""
    rows = tx.rows(
        "SELECT id FROM zilch_tables WHERE due < ? OR clock_set > ?"
        f" UNION SELECT table_id FROM zilch_seats WHERE is_dropped = ({IS_CONNECTED_SQL})",
        tx.monotonic - NEGLECTED_SECONDS,
        tx.monotonic + NEGLECTED_SECONDS,
    )
    return [table_id for (table_id,) in rows]
