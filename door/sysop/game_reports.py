"""Finished matches, for the sysop and for programs."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from door.matches import replay
from door.matches.match import Match
from door.scores import seasons
from door.sysop.reports import timestamp
from door.term.cells import words
from door.text import counted
from door.ui import match_words, review_parts
from door.ui.kit.layout import WIDE, Stack
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value
from door.ui.result import NO_MOVES

COLUMNS = (
    Column("ID", 7, value, is_number=True),
    Column("Game", 6),
    Column("Ended", 10),
    Column("Players", 40, strong),
)


def summary(match: Match) -> dict[str, object]:
    return {
        "id": match.id,
        "game": match.game.name,
        "contest": match.contest_name,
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


def sheet(matches: Sequence[Match], zone: tzinfo | None) -> Sheet:
    rows = [
        (one.id, one.title, seasons.day_of(one.ended_at or 0, zone), match_words.scoreline(one))
        for one in matches
    ]
    subtitle = f"{counted(len(rows), 'game')}, the newest first. For one: dicedoor games --id ID"
    return Sheet("Games", subtitle, COLUMNS, rows, "No game has been finished yet.")


def story(match: Match, zone: tzinfo | None) -> Iterator[str]:
    """The result, the moves, and each person's review."""
    screens = match.game.screens
    yield f"Game {match.id}: {match.title}, {seasons.day_of(match.ended_at or 0, zone)}"
    yield from (match_words.verdict(match), match_words.scoreline(match), "")
    if not match.log:
        yield "Its dice are a secret until the contest is over." if match.contest_id else NO_MOVES
        return
    for number, frame in enumerate(replay.frames(match)):
        for report in frame.reports:
            yield f"{number:>4}  {words(screens.describe(frame.match, report))}"
    for place, seat in match.seats.items():
        if seat.player_id and (found := screens.review(match, place)):
            yield from ("", f"Review of {seat.name}")
            for parts in review_parts.sections(match, found, WIDE):
                yield from Stack(*parts).lines(WIDE)
