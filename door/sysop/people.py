"""Players: finding the one who is meant, seeing all that is known of them, and changing their name
or access. All of it works while callers play.
"""

import json
import re
import secrets
from argparse import Namespace
from collections.abc import Iterator
from datetime import tzinfo
from itertools import count
from typing import NamedTuple

from door.errors import Refusal
from door.players import accounts, addresses, handles, labels, players, presence, ssh_keys
from door.players.players import Identity, Kind, Player
from door.plugin import Plugin
from door.reasons import Reason
from door.scores import calendar, honours, results
from door.scores.calendar import day_of, minute_of
from door.scores.honours import Card, Record
from door.screens.players import who_sheet
from door.store.transaction import Transaction
from door.sysop import console, flags
from door.sysop.asking import report, with_care
from door.sysop.flags import Parser
from door.sysop.score_reports import timestamp
from door.sysop.wiring import existing_store
from door.text import counted, folded, tidy
from door.view.nodes import Column, Sheet
from door.view.text import Role


async def who(args: Namespace) -> None:
    async with existing_store(args) as store:
        callers = await store.read(presence.who)
    console.show(who_sheet(len(callers), callers))


def _players_flags(command: Parser) -> None:
    command.add_argument("part", nargs="?", default="", metavar="TEXT", help="part of a name")
    command.add_argument("--json", action="store_true", help="print JSON")


@flags.given_by(_players_flags)
async def list_players(args: Namespace) -> None:
    """List the players who match, and show one in full if only one is meant."""
    async with existing_store(args) as store:
        found = await store.read(listing, args.part)
        meant = await store.read(meant_by, args.part) or [one.id for one in found]
        is_one = args.part and len(meant) == 1
        whole = await store.read(dossier_of, meant[0]) if is_one else None
    zone = calendar.zone_of(store.settings)
    if args.json:
        print(json.dumps(as_json(found, whole), indent=2))
        return
    console.show(_sheet(found, zone))
    if whole:
        print("", *in_full(whole, zone), sep="\n")


def _rename_flags(command: Parser) -> None:
    flags.player_asking(command)
    command.add_argument("name", metavar="NEW_NAME")


@flags.given_by(_rename_flags)
async def rename_player(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(named, args.player)
        name = handles.checked(args.name)
        async with with_care(args, store, f"Rename {player.name} to {name}", is_urgent=True):
            await store.write(rename, player.id, name)


def _sysop_flags(command: Parser) -> None:
    flags.player(command)
    command.add_argument("--off", action="store_true", help="take it away again")


@flags.given_by(_sysop_flags)
async def mark_sysop(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(named, args.player)
        await store.write(set_sysop, player.id, not args.off)
    if args.off:
        report(f"{player.name} loses the sysop menu, and any call of theirs is ended.")
    else:
        report(f"{player.name} has the sysop menu from their next call.")


@flags.given_by(flags.player_asking)
async def new_password(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(named, args.player)
        password = new_password_for(player)
        password_hash = accounts.hash_password(password)
        async with with_care(args, store, f"Reset the password of {player.name}", is_urgent=True):
            await store.write(reset_password, player.id, password_hash)
    print(f"New password, which they can change under Options: {password}")


@flags.given_by(flags.player)
async def kick_player(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.write(kick, args.player)
    report(f"{player.name} is off the line.")


class ListedPlayer(NamedTuple):
    id: int
    name: str
    kind: str
    board: str
    last_call_at: float | None
    is_sysop: bool
    is_banned: bool


def listing(tx: Transaction, part_of_name: str) -> list[ListedPlayer]:
    """The players with that text in their names, and any whom it names exactly."""
    exact = ", ".join(map(str, meant_by(tx, part_of_name)))
    rows = tx.rows(
        "SELECT id, label, kind, board, last_call_at, is_sysop, is_banned FROM players"
        f" WHERE NOT is_gone AND (instr(folded_name, ?) AND guest_of IS NULL OR id IN ({exact}))"
        " ORDER BY folded_name, id",
        folded(part_of_name),
    )
    return [ListedPlayer(*row) for row in rows]


def meant_by(tx: Transaction, name: str) -> list[int]:
    """By #id, by name, by name and board as the screens show it, or by a name merged away."""
    found = {one.id for one in labels.answering_to(tx, name)}
    query = "SELECT merged_into FROM players WHERE folded_name = ? AND merged_into NOT NULL"
    found.update(player_id for (player_id,) in tx.rows(query, folded(name)))
    if number := re.fullmatch(r"#([0-9]{1,15})", name):
        query = "SELECT id FROM players WHERE id = ? AND NOT is_gone"
        found.update(tx.row(query, int(number[1])) or ())
    return sorted(found)


def named(tx: Transaction, name: str) -> Player:
    found = [players.get(tx, player_id) for player_id in meant_by(tx, name)]
    if not found:
        raise Refusal(f"There is no player called {tidy(name)}. See: dicedoor players")
    if len(found) > 1:
        choices = ", ".join(f"{_unambiguous_number(tx, one.id)} for {one.name}" for one in found)
        raise Refusal(f"Several players have that name. Give {choices}.")
    return found[0]


def require_present(tx: Transaction, player_id: int) -> Player:
    """Refuses a player who was merged or forgotten, as may happen while the sysop is asked."""
    if players.is_gone(tx, player_id):
        raise Refusal(f"Player #{player_id} has just been merged or forgotten.")
    return players.get(tx, player_id)


def _unambiguous_number(tx: Transaction, player_id: int) -> str:
    """The player's #ID, with leading zeros if another player has that for a name."""
    numbers = (f"#{'0' * zeros}{player_id}" for zeros in count())
    return next(number for number in numbers if not labels.answering_to(tx, number))


def rename(tx: Transaction, player_id: int, typed: str) -> None:
    """An account logs in by its new name. A BBS caller is still known by the BBS's."""
    require_present(tx, player_id)
    name = handles.checked(typed)
    kind, board = tx.row("SELECT kind, board FROM players WHERE id = ?", player_id)
    if kind == Kind.LEAGUE:
        name = f"[{board}]{name.removeprefix(f'[{board}]')}"
    if kind == Kind.ACCOUNT:
        holder = players.find(tx, Identity(Kind.ACCOUNT, name))
        if holder and holder.id != player_id:
            raise Refusal(f"The handle {name} is taken.")
        # If an account that was merged into this one has the handle, both go on working.
        tx.run("UPDATE OR IGNORE players SET login = ? WHERE id = ?", folded(name), player_id)
    players.set_name(tx, player_id, name)
    presence.hang_up(tx, player_id, f"The sysop has renamed you {name}. Please call again.")
    results.announce_change_of_names(tx)


def set_sysop(tx: Transaction, player_id: int, is_sysop: bool) -> None:
    require_present(tx, player_id)
    tx.run("UPDATE players SET is_sysop = ? WHERE id = ?", is_sysop, player_id)
    if not is_sysop:
        presence.hang_up(tx, player_id, Reason.ACCESS_HAS_CHANGED)


def new_password_for(player: Player) -> str:
    if player.password_hash is None:
        raise Refusal(f"{player.name} comes in through a BBS, and has no password here.")
    return "-".join(secrets.token_hex(2) for _ in range(3))


def reset_password(tx: Transaction, player_id: int, password_hash: str) -> None:
    require_present(tx, player_id)
    players.set_password_hash(tx, player_id, password_hash)
    tx.run("DELETE FROM ssh_keys WHERE player_id = ?", player_id)  # An intruder may have added one.
    presence.hang_up(tx, player_id, "The sysop has reset your password. Please call again.")


def kick(tx: Transaction, name: str) -> Player:
    player = named(tx, name)
    if not presence.is_on(tx, player.id):
        raise Refusal(f"{player.name} is not on.")
    presence.hang_up(tx, player.id, "The sysop has ended your call. Your game is kept.")
    return player


MOST_NEIGHBOURS = 20


class UsedAddress(NamedTuple):
    address: str
    used_at: float
    others: list[Player]  # Who have signed in from it too, the latest first.


class Dossier(NamedTuple):
    player: Player
    ways_in: list[str]
    joined_at: float
    last_call_at: float | None
    is_on: bool
    calls: dict[str, int]  # By kind of line.
    days_called: int
    keys: int
    times_reported: int
    addresses: list[UsedAddress]
    card: Card


def dossier_of(tx: Transaction, player_id: int) -> Dossier:
    ways = tx.rows(
        "SELECT kind, login, board, user_number FROM players WHERE id = ? OR merged_into = ?",
        *(player_id, player_id),
    )
    joined_at, last_call_at = tx.row(
        "SELECT joined_at, last_call_at FROM players WHERE id = ?", player_id
    )
    calls = "FROM call_counts WHERE player_id = ?"
    return Dossier(
        players.get(tx, player_id),
        [_way_in(*way) for way in ways],
        joined_at,
        last_call_at,
        presence.is_on(tx, player_id),
        dict(tx.rows(f"SELECT line, sum(calls) {calls} GROUP BY 1 ORDER BY 2 DESC", player_id)),
        tx.value(f"SELECT count(DISTINCT day) {calls}", player_id),
        len(ssh_keys.of_player(tx, player_id)),
        tx.value("SELECT count(*) FROM complaints WHERE speaker_id = ?", player_id),
        [
            UsedAddress(address, used_at, _others_at(tx, address, player_id))
            for address, used_at in addresses.of_player(tx, player_id)
        ],
        honours.card(tx, player_id, player_id),
    )


def _way_in(kind: str, login: str, board: str, user_number: str) -> str:
    if kind == Kind.ACCOUNT:
        return f"account {login}"
    number = f", user {user_number}" if user_number else ""
    return f"{login} of {board or 'a BBS'}{number}"


def _others_at(tx: Transaction, address: str, player_id: int) -> list[Player]:
    rows = tx.rows(
        "SELECT player_id FROM addresses WHERE address = ? AND player_id != ?"
        " ORDER BY used_at DESC LIMIT ?",
        *(address, player_id, MOST_NEIGHBOURS),
    )
    return [players.get(tx, other_id) for (other_id,) in rows]


_COLUMNS = (
    Column("ID", 7, is_number=True),
    Column("Player", 24, Role.STRONG),
    Column("Comes by", 20),
    Column("Last call", 10),
    Column("", 13),
)
_INDENT = 12


def _sheet(players: list[ListedPlayer], zone: tzinfo) -> Sheet:
    rows = [
        (
            f"#{one.id}",
            one.name,
            f"{one.kind} {one.board}".strip(),
            day_of(one.last_call_at, zone) if one.last_call_at else "never",
            _marks(one),
        )
        for one in players
    ]
    return Sheet("Players", counted(len(rows), "player"), _COLUMNS, rows)


def _marks(player: ListedPlayer) -> str:
    marks = {"sysop": player.is_sysop, "banned": player.is_banned}
    return " ".join(mark for mark, applies in marks.items() if applies)


def in_full(whole: Dossier, zone: tzinfo) -> Iterator[str]:
    last_call = minute_of(whole.last_call_at, zone) if whole.last_call_at else "never"
    calls = f"{sum(whole.calls.values())} on {counted(whole.days_called, 'day')}"
    keys = [counted(whole.keys, "SSH key")] if whole.keys else []
    reported = f"{counted(whole.times_reported, 'time')}: see dicedoor reports"
    facts = {
        "Player": [f"{whole.player.name} (#{whole.player.id})"],
        "Ways in": [*whole.ways_in, *keys],
        "Joined": [minute_of(whole.joined_at, zone)],
        "Last call": [f"{last_call}, and on now" if whole.is_on else last_call],
        "Calls": [", ".join([calls, *(f"{n} by {line}" for line, n in whole.calls.items())])],
        **{game.title: [_record(game, record)] for game, record in whole.card.records.items()},
        "Reported": [reported] if whole.times_reported else [],
        "Addresses": [_address(one, zone) for one in whole.addresses] or ["none on record"],
    }
    for term, lines in facts.items():
        for index, line in enumerate(lines):
            heading = term if index == 0 else ""
            yield f"{heading:<{_INDENT}}{line}"


def as_json(players: list[ListedPlayer], whole: Dossier | None) -> list[dict[str, object]]:
    return [
        one._asdict()
        | {"is_sysop": bool(one.is_sysop), "is_banned": bool(one.is_banned)}
        | {"last_call_at": one.last_call_at and timestamp(one.last_call_at)}
        | (_details(whole) if whole and whole.player.id == one.id else {})
        for one in players
    ]


def _details(whole: Dossier) -> dict[str, object]:
    return {
        "ways_in": whole.ways_in,
        "joined_at": timestamp(whole.joined_at),
        "calls": whole.calls,
        "games": {game.name: record.games for game, record in whole.card.records.items()},
        "addresses": [
            {"address": address, "used_at": timestamp(used_at), "others": [o.name for o in others]}
            for address, used_at, others in whole.addresses
        ],
    }


def _record(game: Plugin, record: Record) -> str:
    standing = record.this_season[game.ladders[0]]
    best = f", best {record.best}" if record.games else ""
    rank = f", rank {standing.rank} this season" if standing else ""
    return counted(record.games, "game") + best + rank


def _address(used: UsedAddress, zone: tzinfo) -> str:
    others = ", ".join(
        f"{one.name} (#{one.id}{', banned' if one.is_banned else ''})" for one in used.others
    )
    also = f"; also {others}" if others else ""
    return f"{used.address}, last on {day_of(used.used_at, zone)}{also}"
