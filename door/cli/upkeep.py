"""The sysop's commands for players, scores and the Jackpot. All work while callers play."""

import logging
import secrets
from argparse import Namespace

from door.cli.asking import with_care
from door.cli.wiring import existing_store
from door.core.plugin import RankedBy
from door.errors import DoorError
from door.matches import calendar
from door.players import accounts, handles, presence
from door.scores import jackpot, news, recounting, seasons, standings
from door.scores.standings import ScoreTable
from door.sysop import console
from door.sysop.publisher import publish
from door.text import counted, tidy
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong
from door.ui.who import who_sheet
from door.upkeep import bans, discipline, finding

PLAYER_COLUMNS = (
    Column("ID", 7, is_number=True),
    Column("Player", 24, strong),
    Column("Comes by", 20),
    Column("Last call", 10),
    Column("", 13),
)

log = logging.getLogger(__name__)


async def who(args: Namespace) -> None:
    async with existing_store(args) as store:
        callers = await store.read(presence.who)
    console.show(who_sheet(len(callers), callers))


async def list_players(args: Namespace) -> None:
    async with existing_store(args) as store:
        found = await store.read(finding.listing, args.part)
    zone = seasons.zone_of(store.settings)
    rows = [
        (
            f"#{one.id}",
            one.name,
            f"{one.kind} {one.board}".strip(),
            seasons.day_of(one.last_call_at, zone) if one.last_call_at else "never",
            " ".join(["sysop"] * one.is_sysop + ["banned"] * one.is_banned),
        )
        for one in found
    ]
    console.show(Sheet("Players", counted(len(rows), "player"), PLAYER_COLUMNS, rows))


async def rename(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        name = handles.checked(args.name)
        async with with_care(args, store, f"Rename {player.name} to {name}"):
            await store.write(discipline.rename, player.id, name)


async def ban(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        async with with_care(args, store, f"Ban {player.name}"):
            await store.write(bans.ban_player, player.id)


async def unban(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        await store.write(bans.unban, bans.Target(player, []))
    _report(f"{player.name} may play again.")


async def mark_sysop(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        await store.write(discipline.set_sysop, player.id, not args.off)
    _report(f"{player.name} {'loses' if args.off else 'has'} the sysop menu from their next call.")


async def reset_password(args: Namespace) -> None:
    password = "-".join(secrets.token_hex(2) for _ in range(3))
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        if player.password_hash is None:
            raise DoorError(f"{player.name} comes in through a BBS, and has no password here.")
        async with with_care(args, store, f"Reset the password of {player.name}"):
            await store.write(
                discipline.reset_password, player.id, accounts.hash_password(password)
            )
    print(f"New password, which they can change under Options: {password}")


async def strike(args: Namespace) -> None:
    async with existing_store(args) as store:
        game, player = store.games[args.game], await store.read(finding.named, args.player)
        season = await store.read(seasons.named, args.season)
        tables = [ScoreTable(ladder.name, season) for ladder in game.ladders]
        lines = [await store.read(standings.of_player, table, player.id) for table in tables]
        title = await store.read(seasons.title, season)
        if not any(lines):
            raise DoorError(f"{player.name} has no {args.game} score for {title}. Try --season.")
        what = f"{game.title} games"
        if game.ladders[0].ranked_by is RankedBy.BEST_GAME and lines[0]:
            what = f"score of {lines[0].score}"
        async with with_care(args, store, f"Strike {player.name}'s {what} from {title}"):
            await store.write(recounting.strike, game.name, player.id, season)


async def kick(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.write(discipline.kick, args.player)
    _report(f"{player.name} is off the line.")


async def notice(args: Namespace) -> None:
    words = tidy(" ".join(args.words))
    async with existing_store(args) as store:
        readers = await store.write(discipline.send_notice, words)
    _report(f"Sent to {counted(readers, 'player')}: {words}")


async def message_of_the_day(args: Namespace) -> None:
    async with existing_store(args, create=bool(args.words)) as store:
        if args.words or args.clear:
            await store.write(news.set_message, "" if args.clear else " ".join(args.words))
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


def _report(outcome: str) -> None:
    log.info("Sysop: %s", outcome)
    print(outcome)
