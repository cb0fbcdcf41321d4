"""`dicedoor scores`: the high-score file."""

import json
from argparse import Namespace

from door.cli import wiring
from door.screens.score_sheets import score_sheet
from door.store import jackpot, seasons, standings
from door.store.standings import File, Ladder


async def run(args: Namespace) -> None:
    ladder = Ladder(args.game)
    async with wiring.existing_store(args) as store:
        pot, rows = await store.read(
            lambda tx: (jackpot.pot(tx), standings.page(tx, File(ladder, seasons.latest(tx))))
        )
    if args.format == "json":
        scores = [
            {"rank": r.rank, "name": r.name, "score": r.score, "games": r.games} for r in rows
        ]
        print(json.dumps({"jackpot": pot, "scores": scores}))
    else:
        print(f"Jackpot {pot}", *score_sheet(ladder, rows).as_text(), sep="\n")
