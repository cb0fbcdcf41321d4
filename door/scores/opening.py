"""Opening the store, with its calendar; and what a new or upgraded file needs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from door.plugin import Games
from door.rules.dice import Dice, fair_dice
from door.scores import contests, jackpot
from door.settings import Settings
from door.store import facts
from door.store.store import Store
from door.store.transaction import Transaction
from door.system import time_zone

_CALENDAR = ("time_zone", "seasons")  # The settings that every process must agree on.


@asynccontextmanager
async def open_store(
    data_dir: Path, settings: Settings, games: Games, dice: Dice = fair_dice, *, create: bool = True
) -> AsyncIterator[Store]:
    async with Store.open(data_dir, settings, games, dice, set_up=set_up, create=create) as store:
        await follow_calendar(store)
        wanted = store.settings._replace(
            time_zone=settings.time_zone or store.settings.time_zone, seasons=settings.seasons
        )
        if wanted != store.settings:
            await store.write(_change_calendar, wanted)
            store.settings = wanted
        yield store


async def follow_calendar(store: Store) -> None:
    """Take up the stored calendar, as another process may have read newer settings."""
    store.settings = await store.read(with_stored_calendar)


def with_stored_calendar(tx: Transaction) -> Settings:
    return tx.settings._replace(**{key: facts.get(tx, key) for key in _CALENDAR})


def set_up(tx: Transaction) -> None:
    """In the transaction that made the file, or brought it up to date."""
    jackpot.open_ledger(tx)
    if facts.get(tx, "time_zone") is None:
        zone = tx.settings.time_zone or time_zone.of_machine()
        _keep_calendar(tx, tx.settings._replace(time_zone=zone))
    tx.settings = with_stored_calendar(tx)
    if tx.row("SELECT 1 FROM sqlite_master WHERE name = 'staged_standings'"):
        from door.scores import upgrading

        upgrading.take_over_old_tables(tx)


def _keep_calendar(tx: Transaction, settings: Settings) -> None:
    for key in _CALENDAR:
        facts.put(tx, key, getattr(settings, key))


def _change_calendar(tx: Transaction, wanted: Settings) -> None:
    was_monthly = facts.get(tx, "seasons") == "monthly"
    if wanted.time_zone != tx.settings.time_zone:
        contests.stored_season_at(tx, tx.now)  # In the new zone it may still be last month.
    _keep_calendar(tx, wanted)
    tx.settings = wanted
    contests.fit_to_the_calendar(tx, was_monthly=was_monthly)
