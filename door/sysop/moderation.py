"""Talk, and players' reports of it, as the sysop reads them."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import tzinfo
from typing import NamedTuple

from door.errors import Refusal
from door.matches import talk
from door.matches.talk import DAYS_KEPT
from door.scores import calendar, news
from door.scores.calendar import minute_of
from door.store.transaction import Transaction
from door.sysop import console, flags, people
from door.sysop.asking import report
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.sysop.wiring import existing_store
from door.text import counted
from door.view.nodes import Column, Sheet
from door.view.text import Role


class Overheard(NamedTuple):
    id: int
    said_at: float
    where: str
    name: str
    words: str


class Complaint(NamedTuple):
    id: int
    made_at: float
    by: str
    speaker_id: int
    speaker: str
    remarks: list[str]


def recent_talk(tx: Transaction, most: int, player_id: int | None = None) -> list[Overheard]:
    """The newest first."""
    rows = tx.rows(
        "SELECT id, said_at, room, (SELECT label FROM players WHERE id = to_id),"
        " coalesce((SELECT label FROM players WHERE id = player_id), 'Sysop'), words FROM remarks"
        " WHERE ?1 IS NULL OR player_id = ?1 ORDER BY id DESC LIMIT ?2",
        *(player_id, most),
    )
    rooms = {talk.WALL: "the wall", talk.NOTES: "to the sysop"}
    return [
        Overheard(serial, at, f"to {to}" if to else rooms.get(room, f"game {room}"), name, words)
        for serial, at, room, to, name, words in rows
    ]


def complaints(tx: Transaction) -> list[Complaint]:
    """The oldest first."""
    rows = tx.rows(
        "SELECT id, made_at, (SELECT label FROM players WHERE id = player_id), speaker_id,"
        " (SELECT label FROM players WHERE id = speaker_id), remarks FROM complaints ORDER BY id"
    )
    return [Complaint._make([*facts, remarks.split("\n")]) for *facts, remarks in rows]


def close(tx: Transaction, complaint_id: int) -> None:
    if not tx.run("DELETE FROM complaints WHERE id = ?", complaint_id).rowcount:
        raise Refusal(f"There is no open report {complaint_id}.")
    tx.broadcast(news.HEADLINES_TOPIC)


def close_all_of(tx: Transaction, speaker_id: int) -> int:
    """Returns how many reports there were of that speaker."""
    tx.broadcast(news.HEADLINES_TOPIC)
    return tx.run("DELETE FROM complaints WHERE speaker_id = ?", speaker_id).rowcount


def _talk_flags(command: Parser) -> None:
    command.add_argument("player", nargs="?", metavar="PLAYER", help="only this player's")
    command.add_argument(
        "--limit", type=flags.whole_number(1, 10**9), default=40, metavar="N", help="default 40"
    )
    command.add_argument(
        "--remove", type=flags.whole_number(1, 10**12), metavar="ID", help="delete one"
    )


@flags.given_by(_talk_flags)
async def read_talk(args: Namespace) -> None:
    async with existing_store(args) as store:
        if args.remove:
            await store.write(talk.remove, args.remove)
            await publish(store)
            report(f"Remark {args.remove} is removed.")
            return
        player = await store.read(people.named, args.player) if args.player else None
        said = await store.read(recent_talk, args.limit, player.id if player else None)
    console.show(_talk_sheet(said, calendar.zone_of(store.settings)))


def _reports_flags(command: Parser) -> None:
    command.add_argument(
        "--close", type=flags.whole_number(1, 10**12), metavar="N", help="close one"
    )


@flags.given_by(_reports_flags)
async def read_reports(args: Namespace) -> None:
    async with existing_store(args) as store:
        if args.close:
            await store.write(close, args.close)
            report(f"Report {args.close} is closed.")
        waiting = await store.read(complaints)
    print(*_lines_of(waiting, calendar.zone_of(store.settings)), sep="\n")


_TALK_COLUMNS = (
    Column("ID", 5, is_number=True),
    Column("When", 16),
    Column("Where", 12),
    Column("Player", 20, Role.STRONG),
    Column("Said", 60),
)


def _talk_sheet(said: list[Overheard], zone: tzinfo) -> Sheet:
    rows = [(one.id, minute_of(one.said_at, zone), *one[2:]) for one in reversed(said)]
    nothing = f"Talk is kept for {DAYS_KEPT} days."
    return Sheet("Talk", counted(len(rows), "remark"), _TALK_COLUMNS, rows, nothing)


def _lines_of(waiting: list[Complaint], zone: tzinfo) -> Iterator[str]:
    for one in waiting:
        speaker = f"{one.speaker} (#{one.speaker_id})"
        yield f"Report {one.id}, {minute_of(one.made_at, zone)}: {one.by} reports {speaker}"
        yield from (f"  > {words}" for words in one.remarks)
    advice = " Close one with: dicedoor reports --close N" if waiting else ""
    yield f"{counted(len(waiting), 'open report')}.{advice}"
