"""`dicedoor backup` and `dicedoor restore`."""

import asyncio
import os
from argparse import Namespace
from pathlib import Path

from door import files
from door.cli import wiring
from door.cli.asking import confirm
from door.errors import DoorError
from door.store import backups, database, opening
from door.sysop.publisher import publish
from door.text import printable
from door.upkeep import restoring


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


async def restore(args: Namespace) -> None:
    directory = wiring.data_dir(args)
    files.create_data_dir(directory)
    settings = wiring.load_settings(args)

    def ask(outcome: list[str]) -> None:
        print(*map(printable, outcome), sep="\n")
        confirm(args, f"Replace the database in {directory} with {args.file}")

    with files.holding(directory, alone=True), wiring.explaining(args.file):
        aside = await asyncio.to_thread(
            restoring.restore, args.file, directory, settings, args.games, ask
        )
    async with wiring.existing_store(args) as store:
        await publish(store)
    print(
        f"Restored {args.file}." + (f" The database that was there is in {aside}" if aside else "")
    )
