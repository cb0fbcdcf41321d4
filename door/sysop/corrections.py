"""`void`, `strike` and `recount`: changing the record, and counting the tables afresh."""

import asyncio
from argparse import Namespace
from collections.abc import Sequence

from door import progress
from door.errors import DoorError, Refusal
from door.matches import storage
from door.plugin import RankedBy
from door.scores import contests, counting, results, standings
from door.scores.standings import CUP_LADDER, DAILY_LADDER, ScoreTable
from door.screens import match_words
from door.store.transaction import Transaction
from door.sysop import flags, people
from door.sysop.asking import report, with_care
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.sysop.wiring import existing_store
from door.text import counted, printable

MOST_GAMES = 200  # Voided at once, so that the write lock is soon let go.
TABLES_AT_A_TIME = 200
GAME_ID = flags.whole_number(1, 10**12)


def _void_flags(command: Parser) -> None:
    command.add_argument(
        "ids", nargs="+", type=GAME_ID, metavar="GAME", help="an ID from `dicedoor games`"
    )
    command.add_argument("--undo", action="store_true", help="put them back")
    flags.asking(command)


@flags.given_by(_void_flags)
async def void(args: Namespace) -> None:
    ids, to_void = sorted(set(args.ids)), not args.undo
    async with existing_store(args) as store:
        print(*map(printable, await store.read(describe_games, ids, to_void)), sep="\n")
        async with with_care(args, store, void_question(ids, to_void)):
            await store.write(results.set_void, ids, to_void)
        won = await store.read(jackpots_won, ids)
    if won and to_void:
        print(f"A void moves no points. To return the {won} that were won: dicedoor jackpot {won}")


def describe_games(tx: Transaction, match_ids: Sequence[int], to_void: bool) -> list[str]:
    """Refuses, if any of them cannot be voided, or put back."""
    if len(match_ids) > MOST_GAMES:
        raise Refusal(f"Give {MOST_GAMES} games at a time, at most.")
    for match_id in match_ids:
        results.require_voidable(tx, match_id, to_void)
    return [
        f"Game {match.id}, {match.title}: {match_words.scoreline(match)}"
        for match in storage.each_readable(tx, match_ids)
    ]


def void_question(match_ids: Sequence[int], to_void: bool) -> str:
    if len(match_ids) == 1:
        games = f"game {match_ids[0]}"
    elif len(match_ids) <= 5:
        games = f"games {', '.join(map(str, match_ids))}"
    else:
        games = f"{len(match_ids)} games"
    return f"Void {games}" if to_void else f"Put back {games}"


def jackpots_won(tx: Transaction, match_ids: Sequence[int]) -> int:
    query = "SELECT sum(won) FROM seats WHERE match_id = ?"
    return sum(tx.value(query, match_id) for match_id in match_ids)


def _strike_flags(command: Parser) -> None:
    flags.player_asking(command)
    flags.game_and_season(command, DAILY_LADDER.name, CUP_LADDER.name)
    one = command.add_mutually_exclusive_group()
    one.add_argument("--day", metavar="DATE", help="one Daily: today, yesterday or 2030-01-04")
    one.add_argument("--event", metavar="NAME", help="their games in that event")


@flags.given_by(_strike_flags)
async def strike(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(people.named, args.player)
        tables, what, where = await store.read(_tables_meant, args)
        found = [await store.read(results.to_strike, player.id, table) for table in tables]
        if not any(found):
            advice = "" if args.day or args.event else " Try --season."
            raise DoorError(f"{player.name} has no {what.lower()} score for {where}.{advice}")
        ranked_by = standings.every_ladder(store.games)[tables[0].ladder].ranked_by
        if found[0] and (args.day or ranked_by is RankedBy.BEST_GAME):
            struck = f"score of {found[0][0][1]}"
        else:
            struck = f"{what} games"
        async with with_care(args, store, f"Strike {player.name}'s {struck} from {where}"):
            await store.write(results.strike, player.id, tables)


def _tables_meant(tx: Transaction, args: Namespace) -> tuple[list[ScoreTable], str, str]:
    """The tables that the flags name, what is played in them, and their title."""
    if args.event:
        event = contests.event_named(tx, args.event)
        return [event.table], "event", event.name
    if args.day:
        date = contests.date_named(tx, args.day)
        if (day := contests.day(tx, date)) is None:
            raise Refusal(f"Nobody played the Daily of {date}.")
        return [day.table], day.title, f"the Daily of {date}"
    season, title = contests.season_named(tx, args.season)
    for ladder in (DAILY_LADDER, CUP_LADDER):
        if args.game == ladder.name:
            return [ScoreTable(ladder.name, season)], ladder.title, title
    game = tx.games[args.game]
    return [ScoreTable(ladder.name, season) for ladder in game.ladders], game.title, title


# It loses nothing, so it asks nothing. It takes --yes because scripts give that to every command.
@flags.given_by(flags.asking)
async def recount(args: Namespace) -> None:
    async with existing_store(args) as store:
        tables = counting.in_counting_order(await store.read(counting.every_table))
        with progress.stage("Listing the score tables"):
            for start in range(0, len(tables), TABLES_AT_A_TIME):
                await store.write(counting.count_afresh, tables[start : start + TABLES_AT_A_TIME])
                await asyncio.sleep(counting.REST_SECONDS)
        await counting.catch_up(store)
        await publish(store)
    report(f"Counted {counted(len(tables), 'score table')} afresh.")
