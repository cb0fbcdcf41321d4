"""Bans, talk and reports of talk, as the sysop sees them in a shell."""

from collections.abc import Iterator
from datetime import tzinfo

from door.matches.talk import DAYS_KEPT
from door.players.addresses import AddressBan, plainly
from door.players.players import Player
from door.scores.seasons import minute_of
from door.text import counted
from door.ui import times
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong
from door.upkeep.bans import Target
from door.upkeep.hearing import Complaint, Overheard

NO_END = "never"
_BAN_COLUMNS = (Column("Banned", 30, strong), Column("Ends", 16))
_TALK_COLUMNS = (
    Column("When", 16),
    Column("Room", 4, is_number=True),
    Column("Player", 20, strong),
    Column("Said", 60),
)


def sentence(whom: Target, seconds: int | None) -> str:
    length = f"for {times.span(seconds)}" if seconds else "for ever"
    subnets = [f"{', '.join(map(plainly, whom.subnets))} {length}"] * bool(whom.subnets)
    return ", and ".join([whom.player.name, *subnets] if whom.player else subnets)


def bans(players: list[Player], subnets: list[AddressBan], zone: tzinfo | None) -> Sheet:
    rows = [(f"{player.name} (#{player.id})", NO_END) for player in players]
    rows += [(plainly(subnet), minute_of(end, zone) if end else NO_END) for subnet, end in subnets]
    return Sheet("Bans", counted(len(rows), "ban"), _BAN_COLUMNS, rows)


def talk(said: list[Overheard], zone: tzinfo | None) -> Sheet:
    rows = [(minute_of(said_at, zone), *rest) for said_at, *rest in reversed(said)]
    nothing = f"Talk is kept for {DAYS_KEPT} days."
    return Sheet("Talk", counted(len(rows), "remark"), _TALK_COLUMNS, rows, nothing)


def complaints(waiting: list[Complaint], zone: tzinfo | None) -> Iterator[str]:
    for one in waiting:
        speaker = f"{one.speaker} (#{one.speaker_id})"
        yield f"Report {one.id}, {minute_of(one.made_at, zone)}: {one.by} reports {speaker}"
        yield from (f"  > {words}" for words in one.remarks)
    advice = " Close one with: dicedoor reports --close N" * bool(waiting)
    yield f"{counted(len(waiting), 'open report')}.{advice}"
