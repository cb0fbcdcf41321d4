"""What comes before a change that cannot be taken back: a question, and a backup."""

import logging
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from door.errors import DoorError, Refusal
from door.scores import counting
from door.store import backups
from door.store.store import Store
from door.sysop.publisher import publish

log = logging.getLogger(__name__)


def confirm(args: Namespace, change: str) -> None:
    if args.yes:
        return
    try:
        answer = input(f"{change}? [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise DoorError("Nothing was changed. To go ahead without being asked, add --yes.")


@asynccontextmanager
async def with_care(
    args: Namespace, store: Store, change: str, *, logged: str = "", is_urgent: bool = False
) -> AsyncIterator[None]:
    """A change that `is_urgent` shuts somebody out, so it is made even if no backup can be."""
    confirm(args, change)
    path: Path | None
    try:
        path = backups.next_automatic_path(store.data_dir, args.command)
        await store.read(backups.back_up, path)
        backup = f"The database as it was is in {path}"
    except backups.CannotWrite as error:
        if not is_urgent:
            raise
        path, backup = None, f"No backup was made. {error}"
    try:
        yield
    except Refusal:
        if path:
            path.unlink()
        raise
    if path:
        backups.prune_automatic(path, args.command)
    log.info("Sysop: %s", logged or change)
    await counting.catch_up(store)
    await publish(store)
    print(f"Done: {change}.\n{backup}")


def report(outcome: str) -> None:
    """For a change that needs no question."""
    log.info("Sysop: %s", outcome)
    print(outcome)
