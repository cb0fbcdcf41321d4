"""Rewriting the bulletins when standings change. The process that changed them does it."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

from door.scores import standings
from door.store.store import Store
from door.store.transaction import Broadcast
from door.store.writer import Unavailable
from door.ui.kit.gallery import Gallery

REST_SECONDS = 2.0
MOST_REWRITES = 3

_gallery_for = cache(Gallery)


async def publish(store: Store) -> list[str]:
    """Returns what could not be written."""
    from door.sysop import bulletins  # Not needed until a game ends.

    art, written, troubles = _gallery_for(store.data_dir), None, []
    with suppress(Unavailable):
        # Another process may have put newer files in place just before ours, so look again.
        for _ in range(MOST_REWRITES):
            posters = await store.read(bulletins.gather)
            if written == (sheets := [poster.sheets for poster in posters.values()]):
                break
            written = sheets
            troubles = await asyncio.to_thread(bulletins.write, posters, store.data_dir, art)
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
            await publish(store)
            with suppress(TimeoutError):
                await asyncio.wait_for(is_closing.wait(), REST_SECONDS)

    store.subscribe(standings.TOPIC, on_change)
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
