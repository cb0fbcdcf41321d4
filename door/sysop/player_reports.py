"""Players as the sysop sees them: in a list, or one in full."""

from collections.abc import Iterator
from datetime import tzinfo

from door.core.plugin import Plugin
from door.scores.records import Record
from door.scores.seasons import day_of, minute_of
from door.sysop.reports import timestamp
from door.text import counted
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong
from door.upkeep.dossier import Dossier, UsedAddress
from door.upkeep.finding import ListedPlayer

_COLUMNS = (
    Column("ID", 7, is_number=True),
    Column("Player", 24, strong),
    Column("Comes by", 20),
    Column("Last call", 10),
    Column("", 13),
)
_INDENT = 12


def listing(players: list[ListedPlayer], zone: tzinfo | None) -> Sheet:
    rows = [
        (
            f"#{one.id}",
            one.name,
            f"{one.kind} {one.board}".strip(),
            day_of(one.last_call_at, zone) if one.last_call_at else "never",
            " ".join(["sysop"] * one.is_sysop + ["banned"] * one.is_banned),
        )
        for one in players
    ]
    return Sheet("Players", counted(len(rows), "player"), _COLUMNS, rows)


def in_full(whole: Dossier, zone: tzinfo | None) -> Iterator[str]:
    last_call = minute_of(whole.last_call_at, zone) if whole.last_call_at else "never"
    calls = f"{sum(whole.calls.values())} on {counted(whole.days_called, 'day')}"
    facts = {
        "Player": [f"{whole.player.name} (#{whole.player.id})"],
        "Ways in": [*whole.ways_in, *[counted(whole.keys, "SSH key")] * bool(whole.keys)],
        "Joined": [minute_of(whole.joined_at, zone)],
        "Last call": [last_call + ", and on now" * whole.is_on],
        "Calls": [", ".join([calls, *(f"{n} by {line}" for line, n in whole.calls.items())])],
        **{game.title: [_record(game, record)] for game, record in whole.card.records.items()},
        "Reported": [f"{counted(whole.times_reported, 'time')}: see dicedoor reports"]
        * bool(whole.times_reported),
        "Addresses": [_address(one, zone) for one in whole.addresses] or ["none on record"],
    }
    for term, lines in facts.items():
        for index, line in enumerate(lines):
            yield f"{term * (index == 0):<{_INDENT}}{line}"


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
    best = f", best {record.best}" * bool(record.games)
    rank = f", rank {standing.rank} this season" if standing else ""
    return counted(record.games, "game") + best + rank


def _address(used: UsedAddress, zone: tzinfo | None) -> str:
    others = ", ".join(f"{one.name} (#{one.id}{', banned' * one.is_banned})" for one in used.others)
    return f"{used.address}, last on {day_of(used.used_at, zone)}" + f"; also {others}" * bool(
        others
    )
