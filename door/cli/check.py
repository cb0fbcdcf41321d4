"""`dicedoor check`: is every point accounted for?"""

from argparse import Namespace

from door import settings
from door.cli import wiring
from door.sysop.audit import audit
from door.text import counted, printable


async def run(args: Namespace) -> int:
    async with wiring.existing_store(args) as store:
        found = await store.read(audit)
    for problem in found.problems:
        print(f"PROBLEM: {printable(problem)}")
    if found.problems:
        print(f"{store.path} failed the check. Bring back a backup with: dicedoor restore FILE")
        return 1
    totals = found.totals
    print(
        f"Ledger: {totals['seed']} seeded + {totals['fed']} fed + {totals['adjusted']} adjusted"
        f" = {-totals['won']} won + {found.pot} in the Jackpot"
    )
    counts = f"{counted(found.players, 'player')}, {counted(found.games, 'finished game')}"
    if store.settings_mistake():  # Standard error has had it in full.
        print(f"PROBLEM: {settings.FILE_NAME} has a mistake. The database is sound: {counts}.")
        return 1
    print(f"OK: {counts}.")
    return 0
