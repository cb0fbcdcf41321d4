"""Who is on. A call counts only while its process renews a lease, so a crash leaves no ghost."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from door.players import addresses, players
from door.reasons import Reason
from door.store.transaction import Transaction

RENEW_SECONDS = 4.0
LEASE_SECONDS = 12.0
LATE_SECONDS = 2.0
HANGUP_TOPIC = "hangup"
NOTICE_TOPIC = "notice"

# A lease from the future was taken before the machine last started.
_LIVE = f"? - renewed BETWEEN -1 AND {LEASE_SECONDS}"
LIVE_CALLS_SQL = f"calls JOIN processes ON processes.id = process_id AND {_LIVE}"


class Process(NamedTuple):
    id: str
    doorbell: int


class CallRecord(NamedTuple):
    id: str
    player_id: int
    line: str
    activity: str
    began_at: float
    address: str = ""


class OnlinePlayer(NamedTuple):
    player_id: int
    name: str
    line: str
    activity: str
    minutes: int


def renew(tx: Transaction, process: Process, late_after: float = math.inf) -> int:
    """Extend the lease, sweep up after the dead, and count the calls on file for the process.

    A late renewal sweeps up nobody: whatever held it up may have held up the others too.
    """
    tx.run("INSERT OR REPLACE INTO processes VALUES (?, ?, ?)", *process, tx.monotonic)
    if tx.monotonic <= late_after:
        for (dead,) in tx.rows(f"SELECT id FROM processes WHERE NOT ({_LIVE})", tx.monotonic):
            release(tx, dead)
    return int(tx.value("SELECT count(*) FROM calls WHERE process_id = ?", process.id))


def has_been_silent(tx: Transaction) -> bool:
    """Whether no lease was renewed on time: nothing was running, or nothing could write."""
    on_time = f"? - renewed BETWEEN -1 AND {RENEW_SECONDS + LATE_SECONDS}"
    return not tx.row(f"SELECT 1 FROM processes WHERE {on_time}", tx.monotonic)


def release(tx: Transaction, process_id: str) -> None:
    tx.run("DELETE FROM calls WHERE process_id = ?", process_id)
    tx.run("DELETE FROM processes WHERE id = ?", process_id)


def restate(tx: Transaction, process: Process, calls: Iterable[CallRecord]) -> None:
    """Put a process's calls right, after it was taken for dead or could not write."""
    tx.run("DELETE FROM calls WHERE process_id = ?", process.id)
    for call in calls:
        query = "SELECT call_id, farewell FROM players WHERE id = ?"
        latest_call_id, farewell = tx.row(query, call.player_id)
        if latest_call_id != call.id:
            tx.broadcast(HANGUP_TOPIC, (call.id, farewell or Reason.TAKEN_OVER))
        elif addresses.is_banned(tx, call.address):
            hang_up(tx, call.player_id, Reason.ADDRESS_IS_BANNED)
        else:
            _store_call(tx, process, call)


def sign_on(tx: Transaction, process: Process, call: CallRecord) -> None:
    players.require_not_banned(tx, call.player_id)
    addresses.require_not_banned(tx, call.address)
    if tx.row("SELECT 1 FROM calls WHERE player_id = ?", call.player_id):
        hang_up(tx, call.player_id, Reason.TAKEN_OVER)
    tx.run("INSERT OR REPLACE INTO processes VALUES (?, ?, ?)", *process, tx.monotonic)
    _store_call(tx, process, call)
    tx.run(
        "UPDATE players SET last_call_at = ?, call_id = ?, farewell = '' WHERE id = ?",
        *(tx.now, call.id, call.player_id),
    )


def sign_off(tx: Transaction, call_id: str) -> None:
    tx.run("DELETE FROM calls WHERE id = ?", call_id)


def hang_up(tx: Transaction, player_id: int, reason: str) -> None:
    """End the player's call, on whichever process has it.

    A process that is stopped may miss the broadcast, so the reason is also kept for `restate`.
    """
    if call_id := tx.value("SELECT call_id FROM players WHERE id = ?", player_id):
        sign_off(tx, call_id)
        tx.run("UPDATE players SET call_id = NULL, farewell = ? WHERE id = ?", reason, player_id)
        tx.broadcast(HANGUP_TOPIC, (call_id, reason))


def set_activity(tx: Transaction, call_id: str, activity: str) -> None:
    tx.run("UPDATE calls SET activity = ? WHERE id = ?", activity, call_id)


def live_call(tx: Transaction, player_id: int) -> str | None:
    call_id: str | None = tx.value(
        f"SELECT calls.id FROM {LIVE_CALLS_SQL} WHERE player_id = ?", tx.monotonic, player_id
    )
    return call_id


def is_on(tx: Transaction, player_id: int) -> bool:
    return live_call(tx, player_id) is not None


def count(tx: Transaction) -> int:
    return int(tx.value(f"SELECT count(*) FROM {LIVE_CALLS_SQL}", tx.monotonic))


def who(tx: Transaction, start: int = 0, most: int = -1) -> list[OnlinePlayer]:
    rows = tx.rows(
        "SELECT player_id, label, line, activity, max(0, cast((? - began_at) / 60 AS INTEGER))"
        f" FROM {LIVE_CALLS_SQL} JOIN players ON players.id = player_id"
        " ORDER BY began_at LIMIT ? OFFSET ?",
        tx.now,
        tx.monotonic,
        most,
        start,
    )
    return [OnlinePlayer(*row) for row in rows]


def excerpt(tx: Transaction, start: int, most: int) -> tuple[int, list[OnlinePlayer]]:
    return count(tx), who(tx, start, most)


def _store_call(tx: Transaction, process: Process, call: CallRecord) -> None:
    tx.run("DELETE FROM calls WHERE player_id = ?", call.player_id)
    tx.insert("calls", process_id=process.id, **call._asdict())
