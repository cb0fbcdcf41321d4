"""Each result must count where it belongs, and the tables and titles must follow from them."""

import math
from collections import Counter, defaultdict

from tests.faults.auditors.books import ALL_TIME, differences, grouped

# What a ladder's score is. Ratings have an auditor of their own.
SCORES = {
    "groan": lambda results: max(one.score for one in results),
    "zilch_solo": lambda results: sum(one.has_won for one in results),
}


def audit(books):
    for game in books.games.values():
        for result in game.results:
            yield from (
                f"Standings: game {game.id} {one}" for one in _misfiled(game, result, books)
            )
    yield from _audit_listing(books)
    yield from _audit_titles(books)
    for ladder, score in SCORES.items():
        stored = {
            (row.period, row.player_id): (row.games, row.wins, row.score)
            for row in books.standings[ladder]
        }
        owed = {
            line: (len(results), sum(one.has_won for one in results), score(results))
            for line, results in counted_on(ladder, books).items()
        }
        for difference in differences(stored, owed):
            yield f"Standings: of games, wins and score at {ladder}, {difference}"


def counted_on(ladder, books):
    """The results, by season and player."""
    lines = defaultdict(list)
    for result in books.results:
        if result.ladder == ladder and result.is_rated and books.counts(result):
            for season in {ALL_TIME, result.contest_id or ALL_TIME}:
                lines[season, result.player_id].append(result)
    return lines


def _misfiled(game, result, books):
    if game.game == "groan":
        ladder = "contest" if game.contest_id else "groan"
    else:
        ladder = "zilch_solo" if len(game.people) == 1 else "zilch"
    if result.ladder != ladder:
        yield f"counts on the ladder {result.ladder!r}"
    is_in_doubt = not game.contest_id and min(game.began_at, game.ended_at) <= books.muddled_until
    if not is_in_doubt and result.contest_id not in _periods_for(game, books):
        yield f"counts in contest {result.contest_id}"
    people = [books.person(one) for one in game.people.values()]
    is_twice_in_it = people.count(books.person(result.player_id)) > 1
    if is_twice_in_it and not result.set_aside:
        yield f"counts for player {result.player_id}, against themselves"
    if result.set_aside == "own opponent" and not books.gone & set(game.people.values()):
        yield "is set aside, and nobody in it was merged"
    if books.players[result.player_id].merged_into and not is_twice_in_it:
        yield f"has stayed with player {result.player_id}, who was merged"


def _audit_listing(books):
    lines = [row for rows in books.standings.values() for row in rows]
    for row in (row for row in lines if row.is_listed == (row.player_id in books.unlisted)):
        yield f"Standings: player {row.player_id} has is_listed {row.is_listed} at {row.ladder}"
    stored = {(one.table_id, one.ranking): one.players for one in books.rank_counts}
    owed = Counter((row.table_id, row.ranking) for row in lines if row.is_listed)
    for difference in differences(stored, owed):
        yield f"Standings: of players with one score, {difference}"


def _audit_titles(books):
    """Equal leaders share one. It takes a point; or for Zilch a win, and a settled rating."""
    owed = Counter()
    for ladder, rows in books.standings.items():
        for period, table in grouped((row for row in rows if row.is_listed), "period").items():
            contest = books.contests.get(period)
            if contest and contest.is_closed and contest.kind != "day":
                best = max(map(_merit, table))
                owed.update(
                    (period, ladder, row.player_id)
                    for row in table
                    if _merit(row) == best
                    and not (row.is_provisional and ladder == "zilch")
                    and (ladder == "groan" or (row.wins if "zilch" in ladder else row.score))
                )
    stored = Counter((one.period, one.ladder, one.player_id) for one in books.titles)
    for difference in differences(stored, owed):
        yield f"Standings: of titles, {difference}"


def _merit(row):
    return not row.is_provisional, row.score - row.par


def _periods_for(game, books):
    """There are two answers for a game that began or ended at the very moment of a change."""
    if game.contest_id:
        return [game.contest_id]
    began_in, ended_in = (seasons_at(at, books) for at in (game.began_at, game.ended_at))
    if len(game.people) > 1:
        return ended_in
    return {end if end == start else None for start in began_in for end in ended_in}


def seasons_at(moment, books):
    return [
        season.id
        for season in books.contests.values()
        if season.kind == "season"
        and season.begins_at <= moment <= (season.ends_at or math.inf)
        and season.name.startswith(books.day_of(moment)[:7])
    ]
