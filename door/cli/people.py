"""The sysop's commands for seeing and changing players. All work while callers play."""

import json
from argparse import Namespace

from door.cli.asking import report, with_care
from door.cli.wiring import existing_store
from door.errors import Refusal
from door.players import accounts, handles, presence
from door.scores import seasons
from door.store import scrubbing
from door.sysop import console, player_reports, traces
from door.ui.who import who_sheet
from door.upkeep import discipline, dossier, finding, forgetting, merging


async def who(args: Namespace) -> None:
    async with existing_store(args) as store:
        callers = await store.read(presence.who)
    console.show(who_sheet(len(callers), callers))


async def list_players(args: Namespace) -> None:
    """Those who match; and in full, the one who is meant."""
    async with existing_store(args) as store:
        found = await store.read(finding.listing, args.part)
        meant = await store.read(finding.meant_by, args.part) or [one.id for one in found]
        is_one = args.part and len(meant) == 1
        whole = await store.read(dossier.of_player, meant[0]) if is_one else None
    zone = seasons.zone_of(store.settings)
    if args.json:
        print(json.dumps(player_reports.as_json(found, whole), indent=2))
        return
    console.show(player_reports.listing(found, zone))
    if whole:
        print("", *player_reports.in_full(whole, zone), sep="\n")


async def rename(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        name = handles.checked(args.name)
        async with with_care(args, store, f"Rename {player.name} to {name}", is_urgent=True):
            await store.write(discipline.rename, player.id, name)


async def mark_sysop(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        await store.write(discipline.set_sysop, player.id, not args.off)
    if args.off:
        report(f"{player.name} loses the sysop menu, and any call of theirs is ended.")
    else:
        report(f"{player.name} has the sysop menu from their next call.")


async def reset_password(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        password = discipline.new_password_for(player)
        password_hash = accounts.hash_password(password)
        async with with_care(args, store, f"Reset the password of {player.name}", is_urgent=True):
            await store.write(discipline.reset_password, player.id, password_hash)
    print(f"New password, which they can change under Options: {password}")


async def merge(args: Namespace) -> None:
    async with existing_store(args) as store:
        old = await store.read(finding.named, args.old)
        kept = await store.read(finding.named, args.kept)
        if old.id == kept.id:
            raise Refusal(f"Both of those are {kept.name}.")
        change = f"Merge {old.name} (#{old.id}) into {kept.name} (#{kept.id})"
        if old.is_sysop != kept.is_sysop:
            change += f", which gives {kept.name if old.is_sysop else old.name} the sysop menu"
        if old.is_banned != kept.is_banned:
            change += f", and so ban {kept.name if old.is_banned else old.name}"
        async with with_care(args, store, change):
            await store.write(merging.merge, old.id, kept.id)
        ways_in = (await store.read(dossier.of_player, kept.id)).ways_in
    print(f"Ways in: {'; '.join(ways_in)}")


async def forget(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(finding.named, args.player)
        change = f"Forget {player.name} (#{player.id}), with their scores"
        change += ", and so lift their ban" * player.is_banned
        async with with_care(args, store, change, logged=f"Forget #{player.id}"):
            names = await store.write(forgetting.forget, player.id)
        is_scrubbed = await scrubbing.catch_up(store)
    print(*traces.left_of(names, store.data_dir, is_scrubbed=is_scrubbed), sep="\n")
    if player.is_banned:
        print("Bans of addresses stay: see dicedoor bans")
