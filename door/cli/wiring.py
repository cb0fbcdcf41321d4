"""From a command's arguments to an open store or switchboard."""

import os
from argparse import Namespace
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from door import settings
from door.call.switchboard import Switchboard
from door.core.plugin import settings_of
from door.log import start_logging
from door.matches import calendar
from door.scores.opening import open_store
from door.store import database
from door.store.store import Store
from door.store.writer import Unavailable
from door.sysop.publisher import keeping_bulletins_fresh, publish
from door.system.event_loop import on_stop_signal as on_stop_signal


def data_dir(args: Namespace) -> Path:
    if chosen := args.data_dir or os.environ.get("DICEDOOR_DATA_DIR"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    import platformdirs

    return platformdirs.user_data_path("dicedoor", appauthor=False)


def load_settings(args: Namespace) -> settings.Settings:
    return settings.load(data_dir(args), settings_of(args.games))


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
    async with open_store(
        directory, load_settings(args), args.games, args.dice, create=create
    ) as store:
        start_logging(directory)
        with explaining(store.path):
            if await store.read(calendar.is_behind):
                await store.write(calendar.advance)
                await publish(store)
            yield store


@asynccontextmanager
async def open_for_calls(args: Namespace) -> AsyncIterator[Switchboard]:
    directory = data_dir(args)
    start_logging(directory)
    async with open_store(directory, load_settings(args), args.games, args.dice) as store:
        with explaining(store.path):
            async with keeping_bulletins_fresh(store), Switchboard.open(store) as switchboard:
                yield switchboard
