"""`dicedoor games`: finished games, and any one of them move by move."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from datetime import tzinfo

from door import progress
from door.errors import DoorError
from door.matches import history, replay, storage
from door.matches.match import Match
from door.scores import calendar
from door.screens import games, match_words, review
from door.screens.result import NO_MOVES
from door.store.store import Store
from door.sysop import console, flags, people, wiring
from door.sysop.flags import Parser
from door.sysop.score_reports import timestamp
from door.text import counted, printable
from door.view.cells.layout import WIDE
from door.view.lines import Telling
from door.view.nodes import Column, Sheet
from door.view.text import Role, words

USUAL_ROWS = 40
NO_LIMIT = -1
COLUMNS = (
    Column("ID", 7, Role.VALUE, is_number=True),
    Column("Game", 6),
    Column("Ended", 10),
    Column("Players", 40, Role.STRONG),
)


def _games_flags(command: Parser) -> None:
    command.add_argument("player", nargs="?", metavar="PLAYER", help="only this player's")
    command.add_argument(
        "--id", type=flags.whole_number(1, 10**12), metavar="N", help="one, with its moves"
    )
    command.add_argument(
        "--limit", type=flags.whole_number(1, 10**9), metavar="N", help="games at most"
    )
    command.add_argument("--json", action="store_true", help="print JSON")


@flags.given_by(_games_flags)
async def run(args: Namespace) -> None:
    async with wiring.existing_store(args) as store:
        await (_show_one if args.id else _list)(args, store)


async def _list(args: Namespace, store: Store) -> None:
    player = await store.read(people.named, args.player) if args.player else None
    most = args.limit or (NO_LIMIT if args.json else USUAL_ROWS)
    matches = await store.read(history.finished, player.id if player else None, most)
    if args.json:
        with progress.stage("Listing the games", len(matches)) as listing:
            text = json.dumps(list(map(summary, listing.each(matches))), indent=2)
        print(text)
    else:
        console.show(sheet(matches, calendar.zone_of(store.settings)))


async def _show_one(args: Namespace, store: Store) -> None:
    match = await store.read(storage.find, args.id)
    if match is None or match.ended_at is None:
        raise DoorError(f"No finished game has the ID {args.id}. See: dicedoor games")
    if args.json:
        print(json.dumps(with_moves(match), indent=2))
    else:
        print(*map(printable, story(match, calendar.zone_of(store.settings))), sep="\n")


def summary(match: Match) -> dict[str, object]:
    return {
        "id": match.id,
        "game": match.game.name,
        "contest": match.pace.contest and match.title,
        "cup": match.pace.is_cup,
        "par": match.par.score if match.par else None,
        "void": bool(match.is_void),
        "ended": timestamp(match.ended_at or 0),
        "players": [
            {"name": seat.name, "score": seat.score, "won": bool(seat.has_won)}
            for _, seat in match_words.finishing_order(match)
        ],
    }


def with_moves(match: Match) -> dict[str, object]:
    moves = [
        {
            "player": match.seats[move.place].name,
            "action": move.action.verb,
            "numbers": move.action.numbers,
            "dice": move.dice,
        }
        for _, move, _ in (replay.moves(match) if match.log else ())
    ]
    return summary(match) | {"moves": moves}


def sheet(matches: Sequence[Match], zone: tzinfo) -> Sheet:
    rows = [
        (
            one.id,
            one.title,
            calendar.day_of(one.ended_at or 0, zone),
            f"{'VOID: ' if one.is_void else ''}{match_words.scoreline(one)}",
        )
        for one in matches
    ]
    subtitle = f"{counted(len(rows), 'game')}, the newest first. For one: dicedoor games --id ID"
    return Sheet("Games", subtitle, COLUMNS, rows, "No game has been finished yet.")


def story(match: Match, zone: tzinfo) -> Iterator[str]:
    """The result, the moves, and each person's review."""
    screens = games.screens_of(match.game)
    yield f"Game {match.id}: {match.title}, {calendar.day_of(match.ended_at or 0, zone)}"
    if match.is_void:
        yield f"It is void. To put it back: dicedoor void {match.id} --undo"
    yield from (match_words.verdict(match), match_words.scoreline(match), "")
    if not match.log:
        yield NO_MOVES
        return
    for number, frame in enumerate(replay.frames(match)):
        for report in frame.reports:
            yield f"{number:>4}  {words(screens.describe(frame.match, report))}"
    for place, seat in match.seats.items():
        if seat.player_id and (found := replay.review(match, place)):
            yield from ("", f"Review of {seat.name}")
            told = [
                one
                for chapter in review.chapters(match, found, is_own=True)
                for one in chapter.nodes
            ]
            lines = Telling(WIDE).of([*told, review.every_mistake(match, found)])
            yield from (line.words for line in lines)
