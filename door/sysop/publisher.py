"""Rewriting the bulletins when standings or the Jackpot change. Whoever changed them does it."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import cache

from door.log import UNLESS_RECENT
from door.scores import jackpot, standings
from door.store.store import Store
from door.store.transaction import Broadcast
from door.store.writer import Unavailable
from door.view.art import Gallery

REST_SECONDS = 2.0
MOST_REWRITES = 3

log = logging.getLogger(__name__)
_gallery_for = cache(Gallery)


async def publish(store: Store, is_due_again: Callable[[], bool] = lambda: False) -> list[str]:
    """Returns what could not be written."""
    from door.sysop import bulletins

    art, written, troubles = _gallery_for(store.data_dir), None, []
    with suppress(Unavailable):
        # Another process may have put newer files in place just before ours, so look again.
        for _ in range(MOST_REWRITES):
            posters = await store.read(bulletins.gather)
            if written == posters:
                break
            written = posters
            troubles = await asyncio.to_thread(bulletins.write, posters, store.data_dir, art)
            if is_due_again():
                break
    return troubles


@asynccontextmanager
async def keeping_bulletins_fresh(store: Store) -> AsyncIterator[None]:
    is_stale, is_closing = asyncio.Event(), asyncio.Event()

    def on_change(broadcast: Broadcast) -> None:
        if broadcast.details() == os.getpid():
            is_stale.set()

    async def keep_up() -> None:
        while await is_stale.wait() and not is_closing.is_set():
            is_stale.clear()
            try:
                await publish(store, is_stale.is_set)
            except Exception:
                log.exception("The bulletins could not be rewritten", extra=UNLESS_RECENT)
            with suppress(TimeoutError):
                await asyncio.wait_for(is_closing.wait(), REST_SECONDS)

    for topic in (standings.TOPIC, jackpot.MOVED_BY_TOPIC):
        store.subscribe(topic, on_change)
    publishing = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        await store.settle()
        is_owed = is_stale.is_set()
        is_closing.set()
        is_stale.set()
        await publishing
        if is_owed:
            await publish(store)
