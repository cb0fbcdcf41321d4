"""Each result must count in the right season, and the score tables must be the results' sum."""

import math
from collections import Counter, defaultdict

from tests.faults.auditors.books import ALL_TIME, differences

# What a ladder's score is. Ratings have an auditor of their own.
SCORES = {
    "groan": lambda results: max(one.score for one in results),
    "zilch_solo": lambda results: sum(one.has_won for one in results),
    "zilch": None,
}


def audit(books):
    for game in books.games.values():
        for result in game.results:
            if not game.contest_id and result.season not in _seasons_for(game, books):
                yield f"Standings: game {game.id} counts in season {result.season}"
            if result.ladder != _ladder_for(game, result, books):
                yield f"Standings: game {game.id} counts on the ladder {result.ladder!r}"
    yield from _audit_rank_counts(books)
    for ladder, score in SCORES.items():
        stored = {
            (row.season, row.player_id): (row.games, row.wins, score and row.score)
            for row in books.standings[ladder]
        }
        owed = {
            line: (len(results), sum(one.has_won for one in results), score and score(results))
            for line, results in counted_on(ladder, books).items()
        }
        for difference in differences(stored, owed):
            yield f"Standings: of games, wins and score at {ladder}, {difference}"


def counted_on(ladder, books):
    """The results, by season and player."""
    lines = defaultdict(list)
    for result in books.results:
        if result.ladder == ladder and not result.is_struck:
            for season in {ALL_TIME, result.season}:
                lines[season, result.player_id].append(result)
    return lines


def _audit_rank_counts(books):
    stored = {(one.ladder, one.season, one.score): one.players for one in books.rank_counts}
    owed = Counter(
        (row.ladder, row.season, row.score)
        for rows in books.standings.values()
        for row in rows
        if row.player_id not in books.banned
    )
    for difference in differences(stored, owed):
        yield f"Standings: of players with one score, {difference}"


def _ladder_for(game, result, books):
    if not books.counts(game, result.player_id):
        return ""
    if game.game == "groan":
        return "contest" if game.contest_id else "groan"
    if len(game.people) == 1:
        return "zilch_solo"
    return "" if result.rating_change is None else "zilch"


def _seasons_for(game, books):
    """There are two answers for a game that began or ended at the very moment of a change."""
    began_in, ended_in = (_seasons_at(at, books) for at in (game.began_at, game.ended_at))
    if len(game.people) > 1:
        return ended_in
    return {end if end == start else ALL_TIME for start in began_in for end in ended_in}


def _seasons_at(moment, books):
    return [
        season.id
        for season in books.contests.values()
        if season.kind == "season"
        and season.began_at <= moment <= (season.ended_at or math.inf)
        and season.name.startswith(books.day_of(moment)[:7])
    ]
