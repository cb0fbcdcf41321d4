"""`dicedoor games`: finished games, and any one of them move by move."""

import json
import time
from argparse import Namespace

from door import progress
from door.cli import wiring
from door.errors import DoorError
from door.matches import history, storage
from door.scores import contests, seasons
from door.store.store import Store
from door.sysop import console, game_reports
from door.text import printable
from door.upkeep import finding

USUAL_ROWS = 40
NO_LIMIT = -1


async def run(args: Namespace) -> None:
    async with wiring.existing_store(args) as store:
        await (_show_one if args.id else _list)(args, store)


async def _list(args: Namespace, store: Store) -> None:
    player = await store.read(finding.named, args.player) if args.player else None
    most = args.limit or (NO_LIMIT if args.json else USUAL_ROWS)
    matches = await store.read(history.finished, player.id if player else None, most)
    if args.json:
        with progress.stage("Listing the games", len(matches)) as listing:
            text = json.dumps(list(map(game_reports.summary, listing.each(matches))), indent=2)
        print(text)
    else:
        console.show(game_reports.sheet(matches, seasons.zone_of(store.settings)))


async def _show_one(args: Namespace, store: Store) -> None:
    match = await store.read(storage.find, args.id)
    if match is None or match.ended_at is None:
        raise DoorError(f"No finished game has the ID {args.id}. See: dicedoor games")
    contest = await store.read(contests.get, match.contest_id) if match.contest_id else None
    if contest and not contest.is_over(time.time()):  # Others have yet to play these dice.
        match = match._replace(log="")
    if args.json:
        print(json.dumps(game_reports.with_moves(match), indent=2))
    else:
        print(*map(printable, game_reports.story(match, seasons.zone_of(store.settings))), sep="\n")
