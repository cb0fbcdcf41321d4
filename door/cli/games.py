"""`dicedoor games`: finished games, and any one of them move by move."""

import json
import time
from argparse import Namespace
from datetime import tzinfo

from door.cli import wiring
from door.errors import DoorError
from door.matches import history, storage
from door.matches.match import Match
from door.scores import contests, seasons
from door.sysop import console, game_reports
from door.text import printable
from door.upkeep import finding

USUAL_ROWS = 40


async def run(args: Namespace) -> None:
    async with wiring.existing_store(args) as store:
        zone = seasons.zone_of(store.settings)
        if args.id:
            match = await store.read(storage.find, args.id)
            contest = (
                await store.read(contests.get, match.contest_id)
                if match and match.contest_id
                else None
            )
            is_secret = bool(contest and not contest.is_over(time.time()))
            return _show_one(args, match, zone, is_secret=is_secret)
        player = await store.read(finding.named, args.player) if args.player else None
        most = args.limit or (-1 if args.json else USUAL_ROWS)
        matches = await store.read(history.finished, player.id if player else None, most)
    if args.json:
        return print(json.dumps([game_reports.summary(match) for match in matches], indent=2))
    return console.show(game_reports.sheet(matches, zone))


def _show_one(
    args: Namespace, match: Match | None, zone: tzinfo | None, *, is_secret: bool
) -> None:
    if match is None or match.ended_at is None:
        raise DoorError(f"No finished game has the ID {args.id}. See: dicedoor games")
    if is_secret:
        match = match._replace(log="")
    if args.json:
        print(json.dumps(game_reports.with_moves(match), indent=2))
    else:
        print(*map(printable, game_reports.story(match, zone)), sep="\n")
