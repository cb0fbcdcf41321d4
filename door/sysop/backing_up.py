"""`dicedoor backup`."""

import asyncio
import os
from argparse import Namespace
from pathlib import Path

from door.errors import DoorError
from door.store import backups, database, opening
from door.sysop import flags, wiring
from door.sysop.flags import Parser


def _backup_flags(command: Parser) -> None:
    command.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: in backups/")


@flags.given_by(_backup_flags)
async def backup(args: Namespace) -> None:
    # No store: a copy needs no settings, and should be of the file as it is, in whatever format.
    directory = wiring.data_dir(args)
    source = directory / database.FILE_NAME
    opening.require_played(source)
    try:
        path = args.file or backups.new_path(directory, "backup")
        if path.is_dir():
            path = backups.new_path_in(path, "backup")
        with wiring.explaining(source):
            await _copy(source, path)
    except backups.CannotWrite as error:
        raise DoorError(f"{error} Or name a place elsewhere: dicedoor backup FILE") from error
    print(f"Backed up to {path}")


async def _copy(source: Path, path: Path) -> None:
    if os.access(source, os.R_OK) and not database.can_be_written(source):
        await asyncio.to_thread(backups.copy_without_writing, source, path)
    else:
        async with opening.connected(source, migrate=None) as connection:
            await connection.run(lambda db: backups.copy_to(db, path))
