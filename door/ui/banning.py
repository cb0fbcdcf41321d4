"""A sysop's ban from inside the door, where one slip could shut the sysop out."""

import logging

from door.errors import Refusal
from door.limits import is_listed
from door.ui import times
from door.ui.screen import Screen
from door.upkeep import bans
from door.upkeep.bans import Target

log = logging.getLogger(__name__)


async def ask_and_ban(screen: Screen, whom: Target) -> bool:
    """A player's addresses are offered too, but never the sysop's own."""
    call, player, length = screen.call, whom.player, times.span(bans.USUAL_SECONDS)
    address = call.line.address
    subnets = [one for one in whom.subnets if not (address and is_listed(address, [one]))]
    if player.id == call.player.id if player else not subnets:
        raise Refusal("That would shut you out.")
    if not await screen.confirm(f"Ban {player.name}?" if player else f"Ban {whom} for {length}?"):
        return False
    if player and subnets:
        what = Target(None, subnets) if len(subnets) == 1 else f"their {len(subnets)} addresses"
        subnets *= await screen.confirm(f"And {what}, for {length}?")
    whom = Target(player, subnets)
    await screen.store.write(bans.ban, whom)
    log.info("%r banned %r", call.player.name, str(whom))
    screen.notice = f"Banned: {whom}."
    return True
