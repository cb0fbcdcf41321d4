"""The sysop's commands for scores, the Jackpot and messages. All work while callers play."""

import logging
from argparse import Namespace

from door.cli.asking import report, with_care
from door.cli.wiring import existing_store
from door.core.plugin import RankedBy
from door.errors import DoorError
from door.matches import calendar
from door.scores import jackpot, news, overtaking, recounting, seasons
from door.scores.standings import ScoreTable
from door.sysop.publisher import publish
from door.text import counted, tidy
from door.upkeep import discipline, finding

log = logging.getLogger(__name__)


async def strike(args: Namespace) -> None:
    async with existing_store(args) as store:
        game, player = store.games[args.game], await store.read(finding.named, args.player)
        season = await store.read(seasons.named, args.season)
        tables = [ScoreTable(ladder.name, season) for ladder in game.ladders]
        held = [await store.read(overtaking.score_in, table, player.id) for table in tables]
        title = await store.read(seasons.title, season)
        if all(score is None for score in held):
            raise DoorError(f"{player.name} has no {args.game} score for {title}. Try --season.")
        what = f"{game.title} games"
        if game.ladders[0].ranked_by is RankedBy.BEST_GAME and held[0] is not None:
            what = f"score of {held[0]}"
        async with with_care(args, store, f"Strike {player.name}'s {what} from {title}"):
            await store.write(recounting.strike, game.name, player.id, season)


async def notice(args: Namespace) -> None:
    words = tidy(" ".join(args.words))
    async with existing_store(args) as store:
        readers = await store.write(discipline.send_notice, words)
    report(f"Sent to {counted(readers, 'player')}: {words}")


async def message_of_the_day(args: Namespace) -> None:
    async with existing_store(args, create=bool(args.words)) as store:
        if args.words or args.clear:
            words = "" if args.clear else " ".join(args.words)
            await store.write(news.set_message, words)
            log.info("Sysop: Set the message of the day to %r", words)
            await publish(store)
        print(await store.read(news.message) or "There is no message of the day.")


async def adjust_jackpot(args: Namespace) -> None:
    async with existing_store(args) as store:
        if args.points:
            async with with_care(args, store, f"Change the Jackpot by {args.points:+}"):
                await store.write(jackpot.adjust, args.points, tidy(args.note))
        print(f"Jackpot {await store.read(jackpot.pot)}")


async def end_season(args: Namespace) -> None:
    async with existing_store(args) as store:
        title = await store.read(lambda tx: seasons.title(tx, seasons.latest(tx)))
        async with with_care(args, store, f"End {title}, and start the high scores afresh"):
            await store.write(calendar.end_season)
