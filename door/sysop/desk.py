"""`dicedoor desk`: what wants the sysop's decision, with the evidence and the remedy.

It only reads, and only the sysop sees it. Each item is a suspicion: a family shares an address, and
a beginner gives up early. An item that has been dismissed comes back when there is new evidence.
"""

import json
import math
import textwrap
from argparse import Namespace
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import tzinfo
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from door.errors import Refusal
from door.limits import is_listed
from door.players import addresses, players
from door.scores import calendar
from door.scores.scoring import CUP_MEETINGS
from door.store.transaction import Transaction
from door.sysop import flags, moderation
from door.sysop.asking import report
from door.sysop.corrections import MOST_GAMES
from door.sysop.flags import Parser
from door.sysop.wiring import existing_store
from door.text import counted, printable, tidy

# How far back it looks, so that it is as quick on a large board as on a small one.
RESULTS_LOOKED_AT = 5000
CALLS_LOOKED_AT = 500
MOST_HANDLES = 12  # In one item.
THROWN_TO_REPORT = 3
THROWN_SHARE = 0.1  # Of the winner's score. A loser with less was hardly trying.
CLOCK_SLACK_SECONDS = 600


class Concern(StrEnum):
    REPORT = "report"
    SAME_PERSON = "same person"
    THROWN = "thrown games"
    DATES = "impossible dates"


class DeskItem(NamedTuple):
    id: str
    kind: Concern
    summary: str
    evidence: list[str]
    remedy: str
    players: list[int]  # To merge into the first; or for a report, its speaker.
    games: list[int]  # To void.


class _Result(NamedTuple):
    match_id: int
    player_id: int
    score: int
    has_won: bool
    has_forfeited: bool
    began_at: float | None
    ended_at: float
    was_ended_on_time: bool
    is_cup_walkover: bool


def _desk_flags(command: Parser) -> None:
    command.add_argument("--dismiss", metavar="ID", help="take an item off the desk")
    command.add_argument("--json", action="store_true", help="print JSON")


@flags.given_by(_desk_flags)
async def run(args: Namespace) -> None:
    async with existing_store(args) as store:
        if args.dismiss:
            await store.write(dismiss, await store.read(_item_named, args.dismiss))
            report(f"Dismissed {args.dismiss}.")
            return
        found = await store.read(items)
    if args.json:
        print(json.dumps([item._asdict() for item in found], indent=2))
        return
    for item in found:
        print(*map(printable, _lines_of(item)), "", sep="\n")
    advice = "To drop one that is innocent: dicedoor desk --dismiss ID"
    print(f"{counted(len(found), 'item')}. {advice}" if found else "Nothing wants a decision.")


def _lines_of(item: DeskItem) -> Iterator[str]:
    yield f"{item.id}: {item.summary}"
    for evidence in item.evidence:
        yield from textwrap.wrap(evidence, 79, initial_indent="  - ", subsequent_indent="    ")
    yield f"  Remedy: {item.remedy}"


def items(tx: Transaction) -> list[DeskItem]:
    recent = _recent_results(tx)
    found = (*reports(tx), *_same_people(tx), *_thrown(tx, recent), *_misdated(tx, recent))
    return [one for one in found if not tx.row("SELECT 1 FROM dismissals WHERE item = ?", one.id)]


def dismiss(tx: Transaction, item: DeskItem) -> None:
    if item.kind is Concern.REPORT:
        moderation.close(tx, int(item.id.removeprefix("report-")))
    else:
        tx.run("INSERT OR IGNORE INTO dismissals VALUES (?)", item.id)


def _item_named(tx: Transaction, item_id: str) -> DeskItem:
    for item in items(tx):
        if item.id == item_id:
            return item
    raise Refusal(f"There is no item {tidy(item_id)} on the desk. See: dicedoor desk")


def reports(tx: Transaction) -> list[DeskItem]:
    zone = calendar.zone_of(tx.settings)
    return [
        DeskItem(
            f"report-{one.id}",
            Concern.REPORT,
            f"{one.by} reported {one.speaker} on {calendar.day_of(one.made_at, zone)}.",
            [f"{one.speaker} said: {words}" for words in one.remarks],
            f"dicedoor ban '#{one.speaker_id}', or dicedoor reports --close {one.id}",
            [one.speaker_id],
            [],
        )
        for one in moderation.complaints(tx)
    ]


# One person under several handles


def _same_people(tx: Transaction) -> Iterator[DeskItem]:
    signs: defaultdict[tuple[int, ...], set[str]] = defaultdict(set)
    query = "SELECT player_id FROM callers ORDER BY id DESC LIMIT ?"
    for (player_id,) in set(tx.rows(query, CALLS_LOOKED_AT)):
        for sign, sharers in _shared_signs(tx, player_id):
            if len(sharers) > 1:
                signs[tuple(sorted(one for (one,) in sharers))].add(sign)
    for ids, evidence in sorted(signs.items()):
        people = [players.get(tx, one) for one in ids]
        if all(one.is_banned for one in people):
            continue
        *others, last = (
            f"{one.name} (#{one.id}{', banned' if one.is_banned else ''})" for one in people
        )
        gains = dict(_what_it_gained(tx, ids))
        yield DeskItem(
            "-".join(["same", *map(str, ids), *gains]),
            Concern.SAME_PERSON,
            f"{', '.join(others)} and {last} may be one person.",
            [*sorted(evidence), *gains.values()],
            "; ".join(f"dicedoor merge '#{one}' '#{ids[0]}'" for one in ids[1:]),
            list(ids),
            [],
        )


def _shared_signs(tx: Transaction, player_id: int) -> Iterator[tuple[str, list[tuple[int]]]]:
    """Each sign that two players are one person, in words, with the latest players to show it."""
    stand_for_many = (*tx.settings.trusted_addresses, *tx.settings.web_proxies)
    for address, _ in addresses.of_player(tx, player_id):
        if not is_listed(address.partition("/")[0], stand_for_many):
            query = (
                "SELECT player_id FROM addresses JOIN players ON id = player_id"
                " WHERE address = ? AND guest_of IS NULL ORDER BY used_at DESC LIMIT ?"
            )
            yield f"They have signed in from {address}.", tx.rows(query, address, MOST_HANDLES)
    query = (
        "SELECT id FROM players WHERE real_name_hash != '' AND NOT is_gone AND real_name_hash ="
        " (SELECT real_name_hash FROM players WHERE id = ?) ORDER BY id DESC LIMIT ?"
    )
    yield "Their BBS gives the same real name.", tx.rows(query, player_id, MOST_HANDLES)


def _what_it_gained(tx: Transaction, ids: Sequence[int]) -> Iterator[tuple[str, str]]:
    theirs = f"player_id IN ({', '.join('?' * len(ids))})"
    for source, column, noun, words in (
        ("entries", "contest_id", "contest", "More than one of them entered {}, such as a Daily."),
        ("results", "match_id", "game", "They have played {} against each other."),
    ):
        shared = f"SELECT 1 FROM {source} WHERE {theirs} GROUP BY +{column} HAVING count(*) > 1"
        if times := tx.value(f"SELECT count(*) FROM ({shared})", *ids):
            yield noun, words.format(counted(times, noun))


# Games


def _recent_results(tx: Transaction) -> list[_Result]:
    """The latest results that still count, in the order that they were recorded."""
    rows = tx.rows(
        "SELECT match_id, player_id, score, has_won, has_forfeited, began_at, recent.ended_at,"
        " lapsed_at NOT NULL, is_cup AND has_left_early AND lapsed_at IS NULL FROM (SELECT *"
        " FROM results ORDER BY id DESC LIMIT ?) AS recent"
        " CROSS JOIN matches ON matches.id = match_id WHERE NOT is_void AND set_aside IS NULL"
        " ORDER BY recent.id",
        RESULTS_LOOKED_AT,
    )
    return list(map(_Result._make, rows))


def _thrown(tx: Transaction, recent: list[_Result]) -> Iterator[DeskItem]:
    """One player has lost to another without trying, again and again."""
    losses: defaultdict[tuple[int, int], list[tuple[_Result, _Result]]] = defaultdict(list)
    for _, group in groupby(recent, lambda result: result.match_id):
        game = list(group)
        for won in (one for one in game if one.has_won):
            for lost in (one for one in game if not one.has_won):
                if lost.has_forfeited or lost.score < THROWN_SHARE * won.score:
                    losses[lost.player_id, won.player_id].append((lost, won))
    zone = calendar.zone_of(tx.settings)
    for (loser_id, winner_id), games in losses.items():
        # A pair meets only twice in a season's Cup, so giving up both at once is already a lot.
        walkovers = sum(lost.is_cup_walkover for lost, _ in games)
        if len(games) < THROWN_TO_REPORT and walkovers < CUP_MEETINGS:
            continue
        games = games[-MOST_GAMES:]
        loser, winner = players.get(tx, loser_id).name, players.get(tx, winner_id).name
        evidence = [
            f"Game {lost.match_id}, {calendar.day_of(lost.ended_at, zone)}: {loser}"
            f" {'forfeited' if lost.has_forfeited else 'lost'}, with {lost.score} to {won.score}."
            for lost, won in games
        ]
        summary = f"{loser} may have thrown {len(games)} games to {winner}."
        ids = [lost.match_id for lost, _ in games]
        item_id = f"thrown-{loser_id}-{winner_id}-{ids[-1]}"
        yield DeskItem(item_id, Concern.THROWN, summary, evidence, _void_command(ids), [], ids)


def _misdated(tx: Transaction, recent: list[_Result]) -> Iterator[DeskItem]:
    games = list({result.match_id: result for result in recent}.values())
    latest, zone = tx.now + CLOCK_SLACK_SECONDS, calendar.zone_of(tx.settings)
    # A game that a deadline ended is dated by that deadline, so it may rightly be out of order.
    strays = _out_of_order([g for g in games if g.ended_at <= latest and not g.was_ended_on_time])

    def fault(game: _Result) -> str:
        if game.ended_at > latest:
            return "which has not come yet"
        if game.ended_at < (game.began_at or 0) - CLOCK_SLACK_SECONDS:
            return "which is before the first roll"
        return "out of order with the games before and after" if game in strays else ""

    for why, group in groupby(games, fault):
        if not why:
            continue
        run = list(group)
        for start in range(0, len(run), MOST_GAMES):
            some = run[start : start + MOST_GAMES]
            ids = [game.match_id for game in some]
            evidence = [
                f"Game {game.match_id} of {players.get(tx, game.player_id).name} ended at"
                f" {calendar.minute_of(game.ended_at, zone)}, {why}."
                for game in some
            ]
            if some[0] in strays:
                evidence += _dates_beside(games, some, zone)
            summary = f"The clock was wrong for {counted(len(ids), 'game')}, or is wrong now."
            item_id = f"dates-{ids[0]}-{ids[-1]}"
            yield DeskItem(item_id, Concern.DATES, summary, evidence, _void_command(ids), [], ids)


def _dates_beside(games: list[_Result], some: list[_Result], zone: tzinfo) -> list[str]:
    """The order alone cannot prove which dates are the wrong ones."""
    first, last = games.index(some[0]), games.index(some[-1])
    beside = {"before": games[max(0, first - 1) : first], "after": games[last + 1 : last + 2]}
    return [
        *(
            f"Game {game.match_id}, the one {side}, ended at"
            f" {calendar.minute_of(game.ended_at, zone)}."
            for side, found in beside.items()
            for game in found
        ),
        "Check which dates are the true ones before you void anything.",
    ]


def _out_of_order(games: list[_Result]) -> set[_Result]:
    """The games well outside the longest sequence whose dates only go forward."""
    ends: list[float] = []  # The earliest date on which a run of each length can end.
    lengths = []
    for game in games:
        at = bisect_right(ends, game.ended_at)
        lengths.append(at)
        ends[at : at + 1] = [game.ended_at]
    run, wanted = set(), len(ends) - 1
    for game, length in zip(reversed(games), reversed(lengths), strict=True):
        if length == wanted:
            run.add(game)
            wanted -= 1
    dates = [-math.inf, *sorted(game.ended_at for game in run), math.inf]
    passed, strays = 0, set()
    for game in games:
        if game in run:
            passed += 1
        earliest, latest = dates[passed : passed + 2]
        if not earliest - CLOCK_SLACK_SECONDS <= game.ended_at <= latest + CLOCK_SLACK_SECONDS:
            strays.add(game)
    return strays


def _void_command(match_ids: Sequence[int]) -> str:
    return f"dicedoor void {' '.join(map(str, match_ids))}"
