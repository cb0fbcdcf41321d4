"""An auditor who waits for a calm spell, and then looks for anything that has been left undone."""

import asyncio

LEASE_SECONDS = 12
CALM_SECONDS = LEASE_SECONDS + 10  # With two renewals, to sweep up after it.
LATE_SECONDS = 7  # A renewal, and the grace that a table's own callers get.

UNDONE = {
    "a ghost of process": "SELECT doorbell FROM processes"
    f" WHERE :monotonic - renewed NOT BETWEEN 0 AND {LEASE_SECONDS} + :late",
    "a call with no process, of player": "SELECT player_id FROM calls"
    " WHERE process_id NOT IN (SELECT id FROM processes)",
    "a call by banned player": "SELECT player_id FROM calls JOIN players ON players.id = player_id"
    " WHERE is_banned OR is_gone",
    "a call from the banned address": "SELECT address FROM calls"
    " JOIN address_bans ON subnet = address || '/32' WHERE ends_at > :calendar",
    "an overdue game": "SELECT id FROM matches WHERE phase != 'over'"
    " AND (due < :monotonic - :late OR (due_at < :calendar - :late AND waiting_since IS NULL))",
    "an overdue game by post": "SELECT id FROM matches WHERE due_at"
    " AND 1 + (due_at - waiting_since) / 86400 <"
    " (SELECT count(*) FROM call_days WHERE id > waiting_day"
    " AND +strftime('%s', day) + 0 BETWEEN waiting_since + 86400 AND :calendar - 2 * 86400)",
    "a game that was ended before its time": "SELECT id FROM matches"
    " WHERE lapsed_at > :calendar AND waiting_since < :calendar - :late",
    "a clock that is too long, in game": "SELECT id FROM matches"
    " WHERE due > :monotonic + max(clock_seconds, 300)",
    "no clock, in game": "SELECT id FROM matches WHERE phase = 'playing' AND due IS NULL"
    " AND due_at IS NULL AND (SELECT count(player_id) FROM seats WHERE match_id = id) > 1",
    "an unsettled contest": "SELECT name FROM contests WHERE NOT (is_closed OR is_cancelled)"
    " AND ends_at + 3600 * (kind != 'event') < :calendar - :late",
    "a visit that was played before its time, in game": "SELECT match_id FROM late_visits"
    " WHERE due_at > :calendar AND waiting_since < :calendar - :late",
    "a contest that was closed before its time": "SELECT name FROM contests"
    " WHERE is_closed AND ends_at > :calendar",
    "a damaged game": "SELECT id FROM matches WHERE is_damaged",
}


async def inspect(machine, db, after_seconds=CALM_SECONDS):
    """It keeps a door open meanwhile, as only a running process does the chores."""
    _, life = machine.start_for_calls(lambda _: asyncio.sleep(after_seconds))
    await asyncio.wait([life])
    clocks = machine.clocks
    now = {"monotonic": clocks.monotonic(), "calendar": clocks.calendar(), "late": LATE_SECONDS}
    for what, query in UNDONE.items():
        for (which,) in db.execute(query, now):
            machine.object(f"Lookout: there is {what} {which}")
