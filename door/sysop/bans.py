"""Banning a player, an address or a subnet, and letting them back."""

import re
from argparse import Namespace
from datetime import tzinfo
from ipaddress import ip_network
from typing import NamedTuple

from door.errors import DoorError, Refusal
from door.limits import is_listed, subscriber_at
from door.matches import cup, withdrawal
from door.players import addresses, guests, players, presence
from door.players.addresses import AddressBan, plainly
from door.players.players import Player
from door.reasons import Reason
from door.scores import calendar, counting, results
from door.scores.calendar import minute_of
from door.screens import times
from door.store.transaction import Transaction
from door.sysop import console, flags, people
from door.sysop.asking import report, with_care
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.sysop.wiring import existing_store
from door.text import counted, tidy
from door.view.nodes import Column, Sheet
from door.view.text import Role

USUAL_SECONDS = 30 * 86_400  # For an address, which in time passes to somebody else.
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400}


class Target(NamedTuple):
    player: Player | None
    subnets: list[str]

    def __str__(self) -> str:
        subnets = list(map(plainly, self.subnets))
        return ", ".join([self.player.name, *subnets] if self.player else subnets)


def target(tx: Transaction, typed: str) -> Target:
    """A player, with the addresses that they have used; or an address or subnet alone."""
    subnet, ids = _subnet(typed), people.meant_by(tx, typed)
    if subnet and ids:
        raise Refusal(f"That is a handle too. Give #{ids[0]} for the player, or {subnet}.")
    if subnet:
        return Target(None, [subnet])
    return with_addresses(tx, people.named(tx, typed).id)


def with_addresses(tx: Transaction, player_id: int) -> Target:
    """A player and the addresses they have used. A guest stands for the guests' shared account."""
    player = people.require_present(tx, guests.account_of(tx, player_id))
    # Loopback and proxies stand for many callers.
    shared = list(map(ip_network, (*tx.settings.trusted_addresses, *tx.settings.web_proxies)))
    used = (ip_network(address) for address, _ in addresses.of_player(tx, player.id))
    return Target(player, [str(one) for one in used if not any(map(one.overlaps, shared))])


def parse_duration(typed: str) -> int | None:
    """The seconds in a time such as 12h or 7d, or None for "ever". A bare number is days."""
    if typed.lower() == "ever":
        return None
    found = re.fullmatch(r"([1-9][0-9]{0,3}) ?([smhdw]?)", typed.lower())
    if not found:
        raise Refusal(f"{tidy(typed)} is not a length of time. Give one such as 12h, 7d or ever.")
    return int(found[1]) * _UNIT_SECONDS[found[2] or "d"]


def ban(tx: Transaction, whom: Target, seconds: int | None = USUAL_SECONDS) -> None:
    """A player's ban never runs out. An address's is shortened only by naming that address."""
    for subnet in whom.subnets:
        tx.run(
            "INSERT INTO address_bans VALUES (?, ?) ON CONFLICT (subnet) DO UPDATE SET ends_at ="
            " CASE WHEN ? THEN max(ends_at, excluded.ends_at) ELSE excluded.ends_at END",
            *(subnet, seconds and tx.now + seconds, bool(whom.player)),
        )
    if whom.player:
        ban_player(tx, whom.player.id)
    for player_id, address in tx.rows("SELECT player_id, address FROM calls WHERE address != ''"):
        if is_listed(address, whom.subnets):
            presence.hang_up(tx, player_id, Reason.ADDRESS_IS_BANNED)


def ban_player(tx: Transaction, player_id: int) -> None:
    """Their games by post end now, or opponents would wait for days. Live games have a clock."""
    people.require_present(tx, player_id)
    for one in (player_id, *guests.on_now(tx, player_id)):
        presence.hang_up(tx, one, Reason.BANNED)
    for match in withdrawal.unfinished(tx, player_id):
        if match.is_between_people and not match.pace.has_table:
            withdrawal.withdraw(tx, match, player_id)
    cup.leave(tx, player_id)
    _set_banned(tx, player_id, True)


def unban(tx: Transaction, whom: Target) -> str:
    """Returns the outcome in words. Unbanning a player also unbans their addresses."""
    if whom.player and not whom.player.is_banned:
        return f"{whom.player.name} was not banned."
    query = "DELETE FROM address_bans WHERE subnet = ?"
    lifted = [subnet for subnet in whom.subnets if tx.run(query, subnet).rowcount]
    if whom.player:
        _set_banned(tx, whom.player.id, False)
    elif not lifted:
        asked = ip_network(whom.subnets[0])
        for other in addresses.bans(tx):
            if asked.overlaps(ip_network(other.subnet)):
                raise Refusal(f"There is no ban on {whom}, but there is one on {other.subnet}.")
        raise Refusal(f"There is no ban on {whom}.")
    return f"{whom._replace(subnets=lifted)} may play again."


def in_force(tx: Transaction) -> list[str]:
    subnets = (plainly(ban.subnet) for ban in addresses.bans(tx))
    return [*(player.name for player in banned_players(tx)), *subnets]


def banned_players(tx: Transaction) -> list[Player]:
    # The condition in brackets is that of the partial index `players_shut_out`.
    query = "SELECT id FROM players WHERE (is_banned OR is_gone) AND NOT is_gone"
    return [players.get(tx, player_id) for (player_id,) in tx.rows(query)]


def _set_banned(tx: Transaction, player_id: int, is_banned: bool) -> None:
    people.require_present(tx, player_id)
    tx.run("UPDATE players SET is_banned = ? WHERE id = ?", is_banned, player_id)
    results.relist(tx, player_id)
    counting.work(tx)


def _subnet(typed: str) -> str:
    """The subnet that was typed, or "" if the text is not an address or a subnet."""
    typed = re.sub(r"%[^/]*", "", typed) if ":" in typed else typed  # An interface's name.
    try:
        rounded = ip_network(typed, strict=False)
    except ValueError:
        return ""
    address, slash, _ = typed.partition("/")
    if not slash:
        return str(ip_network(subscriber_at(address)))
    if rounded.network_address != ip_network(address).network_address:
        raise Refusal(f"{typed} is neither one address nor a subnet. Did you mean {rounded}?")
    if ipv4 := getattr(rounded.network_address, "ipv4_mapped", None):  # As callers are compared.
        return f"{ipv4}/{rounded.prefixlen - 96}"
    return str(rounded)


def _ban_flags(command: Parser) -> None:
    _unban_flags(command)
    command.add_argument("--addresses", action="store_true", help="the player's addresses too")
    command.add_argument(
        "--for", dest="length", metavar="TIME", help="for an address: 12h, 7d or ever (default 30d)"
    )
    flags.asking(command)


@flags.given_by(_ban_flags)
async def run_ban(args: Namespace) -> None:
    seconds = parse_duration(args.length) if args.length else USUAL_SECONDS
    async with existing_store(args) as store:
        whom = await store.read(target, args.player)
        spared = whom.subnets if whom.player and not args.addresses else []
        if spared:
            whom = whom._replace(subnets=[])
        if args.length and not whom.subnets:
            raise DoorError(f"--for needs an address to ban. The ban of {whom} lasts until unban.")
        async with with_care(args, store, f"Ban {_with_duration(whom, seconds)}", is_urgent=True):
            await store.write(ban, whom, seconds)
    if spared:
        where = Target(None, spared)
        print(f"To keep out new handles from {where}, ban again with --addresses.")
    elif args.addresses and not whom.subnets:
        print("They have no address of their own on record. A BBS bans its own callers.")


def _unban_flags(command: Parser) -> None:
    command.add_argument("player", metavar="WHOM", help="a player, an address or a subnet")


@flags.given_by(_unban_flags)
async def run_unban(args: Namespace) -> None:
    async with existing_store(args) as store:
        outcome = await store.write(unban, await store.read(target, args.player))
        await counting.catch_up(store)
        await publish(store)
    report(outcome)


async def list_bans(args: Namespace) -> None:
    async with existing_store(args) as store:
        players, subnets = await store.read(banned_players), await store.read(addresses.bans)
    console.show(_sheet(players, subnets, calendar.zone_of(store.settings)))


NO_END = "never"
_BAN_COLUMNS = (Column("Banned", 30, Role.STRONG), Column("Ends", 16))


def _with_duration(whom: Target, seconds: int | None) -> str:
    parts = [whom.player.name] if whom.player else []
    if whom.subnets:
        duration = f"for {times.span(seconds)}" if seconds else "for ever"
        parts.append(f"{', '.join(map(plainly, whom.subnets))} {duration}")
    return ", and ".join(parts)


def _sheet(players: list[Player], subnets: list[AddressBan], zone: tzinfo) -> Sheet:
    rows = [(f"{player.name} (#{player.id})", NO_END) for player in players]
    rows += [(plainly(subnet), minute_of(end, zone) if end else NO_END) for subnet, end in subnets]
    return Sheet("Bans", counted(len(rows), "ban"), _BAN_COLUMNS, rows)
