"""From a command's arguments to an open store or switchboard."""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    asynccontextmanager,
    contextmanager,
    nullcontext,
    suppress,
)
from pathlib import Path

from door import atomic_write, settings
from door.call.switchboard import Switchboard
from door.log import UNLESS_RECENT, start_logging
from door.matches import chores, summaries
from door.plugin import settings_of
from door.scores.opening import open_store
from door.settings import Settings
from door.store import database, scrubbing
from door.store.store import Store
from door.store.writer import Unavailable
from door.sysop import progress_line
from door.sysop.publisher import keeping_bulletins_fresh, publish
from door.system import event_loop
from door.text import printable

AT_A_CALLERS_TERMINAL = ("door", "play")

log = logging.getLogger(__name__)


def data_dir(args: Namespace) -> Path:
    if chosen := args.data_dir or os.environ.get("DICEDOOR_DATA_DIR"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    import platformdirs

    return platformdirs.user_data_path("dicedoor", appauthor=False)


def load_settings(args: Namespace, *, logging_too: bool = False) -> Settings:
    """A mistake in the file is told to the sysop, and stops nothing."""
    in_force, warning = settings.load(data_dir(args), settings_of(args.games))
    if warning and logging_too:
        log.warning("%s", warning, extra=UNLESS_RECENT)
    if warning and args.command not in AT_A_CALLERS_TERMINAL:
        print(f"dicedoor: {printable(warning)}", file=sys.stderr)
    return in_force


def on_stop_signal(action: Callable[[], object], *, respect_nohup: bool = False) -> None:
    """The command has started, and from now on has the terminal and the signals to itself."""
    progress_line.LINE.close()
    event_loop.on_stop_signal(action, respect_nohup=respect_nohup)


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Put the database's troubles in one line for the sysop."""
    try:
        yield
    except Unavailable as error:
        raise database.explain(error.cause, path) from error
    except database.Error as error:
        raise database.explain(error, path) from error


@asynccontextmanager
async def existing_store(args: Namespace, *, create: bool = False) -> AsyncIterator[Store]:
    """For the sysop's commands, most of which never make a database."""
    directory = data_dir(args)
    for place in (directory, directory / database.BACKUPS):
        atomic_write.clear_abandoned(place)
    async with open_store(
        directory, load_settings(args), args.games, args.dice, create=create
    ) as store:
        start_logging(directory)
        with explaining(store.path):
            await _finish_forgetting(store)
            async with _notifying(store):
                is_out_of_date = await store.read(summaries.is_out_of_date)
                if is_out_of_date or await store.read(summaries.is_counting):
                    await chores.follow_the_date(store)
                    await publish(store)
                yield store


@asynccontextmanager
async def open_for_calls(args: Namespace) -> AsyncIterator[Switchboard]:
    directory = data_dir(args)
    start_logging(directory)
    settings = load_settings(args, logging_too=True)
    async with open_store(directory, settings, args.games, args.dice) as store:
        with explaining(store.path):
            await _finish_forgetting(store)
            async with (
                _notifying(store),
                keeping_bulletins_fresh(store),
                Switchboard.open(store) as switchboard,
            ):
                yield switchboard


def _notifying(store: Store) -> AbstractAsyncContextManager[None]:
    if not store.settings.notify_command:
        return nullcontext()
    from door.sysop.dispatch import dispatching

    return dispatching(store)


async def _finish_forgetting(store: Store) -> None:
    """A `forget` that was stopped after its commit left the name in the file and the bulletins."""
    if await store.read(scrubbing.owed_since) is not None:
        await publish(store)
        with suppress(Unavailable):
            await scrubbing.catch_up(store, database.BUSY_SLICE_SECONDS)
