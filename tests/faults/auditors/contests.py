"""The Daily and events: so many games each, a par on the same dice, and what they earn."""

import json
from collections import Counter, defaultdict

from tests.faults.auditors import moves, ratings
from tests.faults.auditors.books import ALL_TIME, differences, grouped
from tests.faults.auditors.groan import GroanReferee
from tests.faults.auditors.standings import seasons_at


def audit(books):
    games = grouped((one for one in books.games.values() if one.contest_id), "contest_id")
    tables = grouped(books.standings["contest"], "period")
    for contest in (one for one in books.contests.values() if one.kind != "season"):
        stored = {row.player_id: row.score - row.par for row in tables[contest.id]}
        if contest.games:
            problems = [
                *_audit_games(contest, games[contest.id], books),
                *_audit_goes(contest, games[contest.id], books),
                *differences(stored, _margins(games[contest.id], books)),
            ]
        else:
            problems = differences(stored, _entrants_beaten(contest, books))
        yield from (f"Contests: in {contest.name}, {problem}" for problem in problems)
    yield from _audit_points(games, books)


def _audit_points(games, books):
    """Whoever is banned or gone has no part in a day."""
    earned = defaultdict(list)
    for day in (one for one in books.contests.values() if one.kind == "day" and one.is_closed):
        totals = _margins(games[day.id], books)
        listed = {one: score for one, score in totals.items() if one not in books.unlisted}
        if day.ends_at > books.muddled_until + 1 and day.season_id not in seasons_at(
            day.ends_at - 1, books
        ):
            yield f"Contests: {day.name} counts in season {day.season_id}"
        for player_id, points in _points_for_a_day(listed).items():
            for season in (ALL_TIME, day.season_id):
                earned[season, player_id].append(points)
    stored = {
        (row.period, row.player_id): (row.score, row.games) for row in books.standings["daily"]
    }
    owed = {line: (sum(points), len(points)) for line, points in earned.items()}
    for difference in differences(stored, owed):
        yield f"Contests: of the Daily's points and days, {difference}"


def _entrants_beaten(event, books):
    """Each is one point, however often they are beaten. `EventUmpire` vouches for the games."""
    entered = {one.result_id for one in books.event_results[event.id]}
    results = (one for one in books.results if one.id in entered and books.counts(one))
    beaten = {}
    for match_id, among in grouped(results, "match_id").items():
        game, ids = books.games[match_id], {one.player_id for one in among}
        finishes = {
            one: ratings.finish(game.referee, place)
            for place, one in game.people.items()
            if one in ids and not game.referee.players[place].has_left_early
        }
        for one, finish in finishes.items() if len(finishes) > 1 else ():
            beaten.setdefault(one, set()).update(at for at in finishes if finish > finishes[at])
    return {one: len(others) for one, others in beaten.items()}


def _audit_goes(contest, games, books):
    """Of one person's goes at one game, only the first to begin may count."""
    first, begun = {}, {}
    for game in games:
        person = books.person(game.people[0])
        is_first = first.setdefault((person, game.game_number), game) is game
        if not is_first and not (first[person, game.game_number].voided_at or person in books.gone):
            if not (game.results and game.results[0].set_aside):
                yield f"game {game.id} is a second go"
        elif (
            is_first
            and game.results
            and game.results[0].set_aside == "second go"
            and not game.voided_at
        ):
            yield f"game {game.id} is a first go, and is set aside"
        if person not in books.gone:
            begun[person] = max(begun.get(person, 0), game.game_number)
    stored = {one.player_id: one.games_begun or None for one in books.entries[contest.id]}
    yield from differences(stored, begun)


def _audit_games(contest, games, books):
    for game in games:
        number = game.game_number
        if not 1 <= number <= contest.games:
            yield f"game {game.id} is one too many for its player"
        if not contest.begins_at <= game.began_at < contest.ends_at:
            yield f"game {game.id} began outside its time"
        if (contest.is_closed or contest.is_cancelled) and not game.referee.is_over:
            yield f"game {game.id} was left unfinished"
        if set(game.referee.won) - {books.jackpot_seed}:
            yield f"game {game.id} won {game.referee.won} for three JACKPOTs"
        if game.referee.is_over:
            yield from _audit_par(game)


def _audit_par(game):
    coach = GroanReferee(**json.loads(game.options))
    for move in moves.read(game.par_log):
        coach.follow(move)
    if not coach.is_over or {game.par, game.results[0].par} != {coach.scores[0]}:
        yield f"game {game.id} has the par {game.par}, and the coach's moves give {coach.scores[0]}"
    for when, faces in coach.rolls.items():
        if game.referee.rolls.get(when, faces) != faces:
            yield f"game {game.id} had {game.referee.rolls[when]} where its coach had {faces}"


def _margins(games, books):
    margins = Counter()
    for game in games:
        if game.referee.is_over and books.counts(game.results[0]):
            margins[game.people[0]] += game.referee.scores[0] - game.par
    return margins


def _points_for_a_day(margins):
    """One for playing, one for each player beaten, and one for beating par."""
    return {
        player_id: 1 + sum(margin > other for other in margins.values()) + (margin > 0)
        for player_id, margin in margins.items()
    }
