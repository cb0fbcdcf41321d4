"""What comes before a change that cannot be taken back: a question, and a backup."""

import logging
import signal
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from door.errors import DoorError, Refusal
from door.store import backups
from door.store.store import Store
from door.sysop.publisher import publish

log = logging.getLogger(__name__)


def confirm(args: Namespace, change: str) -> None:
    if args.yes:
        return
    # asyncio's own handler would hold Ctrl-C back until the line was entered.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        answer = input(f"{change}? [y/N] ")
    except EOFError:
        answer = ""
    finally:
        signal.signal(signal.SIGINT, handler)
    if answer.strip().lower() not in ("y", "yes"):
        raise DoorError("Nothing was changed. To go ahead without being asked, add --yes.")


@asynccontextmanager
async def with_care(
    args: Namespace, store: Store, change: str, *, logged: str = ""
) -> AsyncIterator[None]:
    confirm(args, change)
    path = backups.new_path(store.data_dir, f"before-{args.command}")
    await store.read(backups.back_up, path)
    try:
        yield
    except Refusal:
        path.unlink()
        raise
    backups.prune_automatic(path.parent)
    log.info("Sysop: %s", logged or change)
    await publish(store)
    print(f"Done: {change}.\nThe database as it was is in {path}")


def report(outcome: str) -> None:
    """For a change that needs no question."""
    log.info("Sysop: %s", outcome)
    print(outcome)
