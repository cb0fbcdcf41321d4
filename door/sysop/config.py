"""`dicedoor config`: write the commented defaults, show the settings, and try the bulletins."""

from argparse import Namespace

from door import files, settings, shipped
from door.errors import DoorError
from door.plugin import settings_of
from door.store import database
from door.sysop import wiring
from door.sysop.publisher import publish


async def run(args: Namespace) -> None:
    directory = wiring.data_dir(args)
    path = directory / settings.FILE_NAME
    of_games = settings_of(args.games)
    found = settings.load(directory, of_games)
    if found.warning:
        raise DoorError(found.warning)
    in_force = found.settings.in_force(of_games)
    defaults = settings.Settings().in_force(of_games)
    if not settings.read(path):
        explained = (shipped.data() / settings.FILE_NAME).read_bytes()
        files.write(path.resolve(), explained, files.PUBLIC)
        settings.load(directory, of_games)
        print(f"# Wrote {path}, which explains each setting.")
    print(f"# In force for {directory}:")
    for key, given in in_force.items():
        changed = "  # changed" if given != defaults[key] else ""
        print(f"{key} = {settings.as_toml(given)}{changed}")
    if (directory / database.FILE_NAME).exists():
        async with wiring.existing_store(args) as store:
            for trouble in await publish(store):
                print(f"# {trouble}")
