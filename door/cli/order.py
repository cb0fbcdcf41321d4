"""The sysop's commands for keeping order: bans, and reading what is said."""

from argparse import Namespace

from door.cli.asking import report, with_care
from door.cli.wiring import existing_store
from door.errors import DoorError
from door.players import addresses
from door.scores import seasons
from door.sysop import console, order_reports
from door.sysop.publisher import publish
from door.upkeep import bans, discipline, finding, hearing


async def kick(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.write(discipline.kick, args.player)
    report(f"{player.name} is off the line.")


async def ban(args: Namespace) -> None:
    seconds = bans.length(args.length) if args.length else bans.USUAL_SECONDS
    async with existing_store(args) as store:
        whom = await store.read(bans.target, args.player)
        spared = whom.subnets if whom.player and not args.addresses else []
        whom = whom._replace(subnets=[]) if spared else whom
        if args.length and not whom.subnets:
            raise DoorError(f"--for needs an address to ban. The ban of {whom} lasts until unban.")
        async with with_care(
            args, store, f"Ban {order_reports.sentence(whom, seconds)}", is_urgent=True
        ):
            await store.write(bans.ban, whom, seconds)
    if spared:
        where = bans.Target(None, spared)
        print(f"To keep out new handles from {where}, ban again with --addresses.")
    elif args.addresses and not whom.subnets:
        print("They have no address of their own on record. A BBS bans its own callers.")


async def unban(args: Namespace) -> None:
    async with existing_store(args) as store:
        outcome = await store.write(bans.unban, await store.read(bans.target, args.player))
        await publish(store)
    report(outcome)


async def list_bans(args: Namespace) -> None:
    async with existing_store(args) as store:
        players, subnets = await store.read(bans.banned_players), await store.read(addresses.bans)
    console.show(order_reports.bans(players, subnets, seasons.zone_of(store.settings)))


async def talk(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player) if args.player else None
        said = await store.read(hearing.recent_talk, args.limit, player.id if player else None)
    console.show(order_reports.talk(said, seasons.zone_of(store.settings)))


async def reports(args: Namespace) -> None:
    async with existing_store(args) as store:
        if args.close:
            await store.write(hearing.close, args.close)
            report(f"Report {args.close} is closed.")
        waiting = await store.read(hearing.complaints)
    print(*order_reports.complaints(waiting, seasons.zone_of(store.settings)), sep="\n")
