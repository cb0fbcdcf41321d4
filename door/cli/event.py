"""`dicedoor event`: a Friday night, or a week-long cup."""

import json
import logging
import re
import time
from argparse import Namespace
from datetime import datetime, timedelta, tzinfo

from door.cli import wiring
from door.cli.asking import with_care
from door.errors import DoorError
from door.matches import calendar
from door.scores import contests, events, seasons, standings
from door.scores.contests import Contest
from door.store.store import Store
from door.sysop import console, reports
from door.sysop.publisher import publish
from door.text import counted
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong
from door.ui.score_sheets import contest_sheet

USUAL_GAMES = 3
COLUMNS = (
    Column("ID", 5, is_number=True),
    Column("Event", 24, strong),
    Column("Game", 6),
    Column("Starts", 16),
    Column("Ends", 16),
    Column("Entrants", 8, is_number=True),
    Column("", 7),
)

log = logging.getLogger(__name__)


async def run(args: Namespace) -> None:
    if args.action != "list" and not args.name:
        raise DoorError(f"Give the event's name: dicedoor event {args.action} NAME")
    action = {"add": _add, "list": _list, "show": _show, "cancel": _cancel}[args.action]
    async with wiring.existing_store(args, create=args.action == "add") as store:
        await action(args, store)


async def _add(args: Namespace, store: Store) -> None:
    if not args.end:
        raise DoorError('Say when it ends, such as: --end "2030-01-04 23:00"')
    game, zone = store.games[args.game], seasons.zone_of(store.settings)
    if args.rounds and game.most_seats > 1:
        raise DoorError(f"--games is not for {game.title}, where every rated game counts.")
    starts = time.time() if args.start == "now" else _moment("--start", args.start, zone)
    ends = _moment("--end", args.end, zone)
    event = await store.write(
        events.add, args.name, game.name, starts, ends, args.rounds or USUAL_GAMES
    )
    await publish(store)
    log.info("Sysop: added the event %r", event.name)
    print(
        f"Added #{event.id}, {event.name}: {game.title}, "
        f"{seasons.minute_of(starts, zone)} to {seasons.minute_of(ends, zone)}."
    )


async def _list(args: Namespace, store: Store) -> None:
    found, zone = await store.read(events.every), seasons.zone_of(store.settings)
    if args.json:
        data = [await store.read(reports.event_data, event) for event in found]
        print(json.dumps(data, indent=2))
        return
    rows = [
        (
            f"#{one.id}",
            one.name,
            one.game,
            seasons.minute_of(one.began_at, zone),
            seasons.minute_of(one.ended_at, zone),
            await store.read(contests.entrants, one.id),
            _state(one),
        )
        for one in found
    ]
    console.show(Sheet("Events", counted(len(rows), "event"), COLUMNS, rows))


async def _show(args: Namespace, store: Store) -> None:
    event = await store.read(events.named, args.name)
    if args.json:
        print(json.dumps(await store.read(reports.event_data, event), indent=2))
    else:
        console.show(contest_sheet(event, await store.read(standings.page, event.table)))


async def _cancel(args: Namespace, store: Store) -> None:
    event = await store.read(events.named, args.name)
    async with with_care(args, store, f"Cancel {event.name}"):
        await store.write(calendar.cancel_event, event.id)


def _moment(flag: str, typed: str, zone: tzinfo | None) -> float:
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
    return "over" if event.is_over(now) else "on now" if event.began_at <= now else "to come"
