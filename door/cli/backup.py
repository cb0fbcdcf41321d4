"""`dicedoor backup` and `dicedoor restore`."""

from argparse import Namespace

from door import files
from door.cli import wiring
from door.cli.asking import confirm
from door.settings import Settings
from door.store import backups, database
from door.store.store import Store
from door.sysop.publisher import publish


async def backup(args: Namespace) -> None:
    # A copy needs no settings, so a mistake in them should not stop it.
    async with Store.open(wiring.data_dir(args), Settings(), args.games, create=False) as store:
        path = args.file or backups.new_path(store.data_dir, "backup")
        if path.is_dir():
            path /= backups.new_path(store.data_dir, "backup").name
        await store.read(backups.back_up, path)
    print(f"Backed up to {path}")


async def restore(args: Namespace) -> None:
    directory = wiring.data_dir(args)
    files.create_data_dir(directory)
    with files.holding(directory, alone=True):
        if (directory / database.FILE_NAME).exists():
            confirm(args, f"Replace the database in {directory} with {args.file}")
        aside = backups.restore(args.file, directory)
    async with wiring.existing_store(args) as store:
        await publish(store)
    print(
        f"Restored {args.file}." + (f" The database that was there is in {aside}" if aside else "")
    )
