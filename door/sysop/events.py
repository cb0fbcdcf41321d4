"""`dicedoor event`, for a Friday night or a week-long cup; and `dicedoor end-season`."""

import json
import logging
import re
import time
from argparse import Namespace
from datetime import datetime, timedelta, tzinfo

from door.errors import DoorError
from door.matches import chores, deadlines
from door.scores import calendar, contests, repeats, standings
from door.scores.contests import Contest
from door.screens.score_sheets import contest_sheet
from door.store.store import Store
from door.store.transaction import Transaction
from door.sysop import console, flags, score_reports, wiring
from door.sysop.asking import with_care
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.sysop.wiring import existing_store
from door.text import counted
from door.view.nodes import Column, Sheet
from door.view.text import Role

USUAL_GAMES = 3
COLUMNS = (
    Column("ID", 5, is_number=True),
    Column("Event", 24, Role.STRONG),
    Column("Game", 6),
    Column("Starts", 16),
    Column("Ends", 16),
    Column("Entrants", 8, is_number=True),
    Column("", 14),
)

log = logging.getLogger(__name__)


def _event_flags(command: Parser) -> None:
    games = list(command.get_default("games"))
    command.add_argument("action", choices=["add", "list", "show", "cancel"])
    command.add_argument("name", nargs="?", metavar="NAME", help="or #ID from `event list`")
    command.add_argument("--game", choices=games, default=games[0])
    command.add_argument(
        "--start", default="now", metavar="TIME", help='such as "2030-01-04 20:00" (default: now)'
    )
    command.add_argument(
        "--end", metavar="TIME", help="in the board's zone; a date is all that day"
    )
    command.add_argument(
        "--games",
        dest="rounds",
        type=flags.whole_number(1, 20),
        metavar="N",
        help="games each, of a game for one (default 3)",
    )
    command.add_argument(
        "--repeat", choices=list(repeats.EVERY_DAYS), help="at the same hours, until cancelled"
    )
    command.add_argument("--json", action="store_true", help="print JSON")
    flags.asking(command)


@flags.given_by(_event_flags)
async def event(args: Namespace) -> None:
    if args.action != "list" and not args.name:
        raise DoorError(f"Give the event's name: dicedoor event {args.action} NAME")
    action = {"add": _add, "list": _list, "show": _show, "cancel": _cancel}[args.action]
    async with wiring.existing_store(args, create=args.action == "add") as store:
        await action(args, store)


async def _add(args: Namespace, store: Store) -> None:
    if not args.end:
        raise DoorError('Say when it ends, such as: --end "2030-01-04 23:00"')
    game, zone = store.games[args.game], calendar.zone_of(store.settings)
    if args.rounds and game.most_seats > 1:
        raise DoorError(f"--games is not for {game.title}, where every rated game counts.")
    starts = time.time() if args.start == "now" else _moment("--start", args.start, zone)
    ends = _moment("--end", args.end, zone)
    terms = args.name, game.name, starts, ends, args.rounds or USUAL_GAMES
    event = await store.write(add, args.repeat, *terms)
    await publish(store)
    log.info("Sysop: added the event %r", event.name)
    and_repeats = f", and then {args.repeat}" if args.repeat else ""
    print(
        f"Added #{event.id}, {event.name}: {game.title}, "
        f"{calendar.minute_of(starts, zone)} to {calendar.minute_of(ends, zone)}"
        f" {calendar.zone_name(ends, zone)}{and_repeats}."
    )


def add(
    tx: Transaction,
    repeat: str | None,
    name: str,
    game: str,
    starts: float,
    ends: float,
    games: int,
) -> Contest:
    event = contests.add_event(tx, name, game, starts, ends, games)
    if repeat:
        repeats.begin(tx, event, repeats.EVERY_DAYS[repeat])
    return event


async def _list(args: Namespace, store: Store) -> None:
    found, zone = await store.read(contests.events), calendar.zone_of(store.settings)
    if args.json:
        data = [await store.read(score_reports.event_data, event) for event in found]
        print(json.dumps(data, indent=2))
        return
    rows = [
        (
            f"#{one.id}",
            one.name,
            one.game,
            calendar.minute_of(one.begins_at, zone),
            calendar.minute_of(one.ends_at, zone),
            await store.read(contests.entrants, one.id),
            f"{_state(one)} {await store.read(repeats.of, one)}".rstrip(),
        )
        for one in found
    ]
    subtitle = f"{counted(len(rows), 'event')}. Times are in {store.settings.time_zone}"
    console.show(Sheet("Events", subtitle, COLUMNS, rows))


async def _show(args: Namespace, store: Store) -> None:
    event = await store.read(contests.event_named, args.name)
    if args.json:
        print(json.dumps(await store.read(score_reports.event_data, event), indent=2))
    else:
        console.show(contest_sheet(event, await store.read(standings.page, event.table)))


async def _cancel(args: Namespace, store: Store) -> None:
    event = await store.read(contests.event_named, args.name, is_to_come=True)
    and_repeats = ", and its repeats" if await store.read(repeats.of, event) else ""
    async with with_care(args, store, f"Cancel {event.name}{and_repeats}"):
        await store.write(deadlines.cancel_event, event.id)


def _moment(flag: str, typed: str, zone: tzinfo) -> float:
    """A date alone is the whole of that day."""
    try:
        if not re.fullmatch(r"2\d{3}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?", typed):
            raise ValueError
        local = datetime.fromisoformat(typed).replace(tzinfo=zone)
    except ValueError:
        raise DoorError(
            f'{flag} must be like "2030-01-04 20:00" or 2030-01-04, not {typed!r}.'
        ) from None
    if len(typed) == len("2030-01-04"):
        return (local + timedelta(days=1 if flag == "--end" else 0)).timestamp()
    if datetime.fromtimestamp(local.timestamp(), zone).time() != local.time():
        raise DoorError(
            f"{flag}: there is no {typed} in the board's zone, as the clocks go forward."
        )
    return local.timestamp()


def _state(event: Contest) -> str:
    now = time.time()
    if event.is_over(now):
        return "over"
    return "on now" if event.begins_at <= now else "to come"


@flags.given_by(flags.asking)
async def end_season(args: Namespace) -> None:
    async with existing_store(args) as store:
        _, title = await store.read(contests.season_named, "current")
        async with with_care(args, store, f"End {title}, and start the high scores afresh"):
            await store.write(contests.end_season)
            await chores.follow_the_date(store)
