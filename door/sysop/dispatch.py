"""Starting `dicedoor notify` in the background, whenever the outbox has something in it."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from door.errors import DoorError
from door.log import UNLESS_RECENT
from door.scores import outbox
from door.settings import FILE_NAME, LAST_GOOD_NAME
from door.store.store import Store
from door.store.transaction import Broadcast
from door.system import launching, owners

LOOK_SECONDS = 15  # How often to look for notices that a killed process has left.
REST_SECONDS = 1
NOT_BY_ROOT = f"notify_command is not run by root, as another user can change {FILE_NAME}."
log = logging.getLogger(__name__)


def may_run_the_command(data_dir: Path) -> bool:
    """Root does not run it if others can change the settings, or they could run anything."""
    paths = (data_dir, data_dir / FILE_NAME, data_dir / LAST_GOOD_NAME)
    return not owners.is_root_among_others(*paths)


@asynccontextmanager
async def dispatching(store: Store) -> AsyncIterator[None]:
    if not may_run_the_command(store.data_dir):
        log.warning("%s The next door or server will do it.", NOT_BY_ROOT, extra=UNLESS_RECENT)
        yield
        return
    is_due, sender = asyncio.Event(), None

    async def start_a_sender(*, even_if_running: bool = False) -> None:
        nonlocal sender
        is_running = sender is not None and sender.poll() is None
        with suppress(DoorError):
            if (even_if_running or not is_running) and await store.read(outbox.is_waiting):
                words = [*launching.program(), "notify", "--data-dir", str(store.data_dir)]
                try:
                    sender = await asyncio.to_thread(launching.start_detached, words)
                except OSError as error:
                    log.error("Cannot start %s: %s", words[0], error.strerror, extra=UNLESS_RECENT)

    def on_notice(broadcast: Broadcast) -> None:
        if broadcast.details() == os.getpid():
            is_due.set()

    async def keep_up() -> None:
        while True:
            await asyncio.sleep(REST_SECONDS)
            is_due.clear()
            await start_a_sender()
            with suppress(TimeoutError):
                await asyncio.wait_for(is_due.wait(), LOOK_SECONDS)

    store.subscribe(outbox.TOPIC, on_notice)
    watching = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        watching.cancel()
        await store.settle()
        await start_a_sender(even_if_running=True)  # The last may be just about to exit.
