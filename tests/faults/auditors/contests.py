"""The Daily and Groan events: the same dice for all, so many games each, and what they earn."""

import json
from collections import Counter, defaultdict

from tests.faults.auditors import moves
from tests.faults.auditors.books import ALL_TIME, differences, grouped
from tests.faults.auditors.groan import GroanReferee


def audit(books):
    games, tables = games_that_count(books), grouped(books.standings["contest"], "season")
    for contest in (one for one in books.contests.values() if one.games):
        stored = {row.player_id: row.score for row in tables[contest.id]}
        begun = {one.player_id: one.games_begun or None for one in books.entries[contest.id]}
        problems = [
            *_audit_games(contest, games[contest.id], books),
            *differences(stored, _totals(games[contest.id])),
            *differences(begun, Counter(game.people[0] for game in games[contest.id])),
        ]
        yield from (f"Contests: in {contest.name}, {problem}" for problem in problems)
    yield from _audit_points(books)


def games_that_count(books):
    """By contest, in the order that they began."""
    games = (one for one in books.games.values() if one.contest_id)
    return grouped((one for one in games if books.counts(one, one.people[0])), "contest_id")


def points_by_day(books):
    """And then by player. Whoever is banned when a day is settled has no part in it."""
    games, points = games_that_count(books), dict(books.brought_forward.points_by_day)
    for day in books.contests.values():
        if day.kind == "day" and day.is_settled and day.id not in points:
            listed = [game for game in games[day.id] if game.people[0] not in books.banned]
            points[day.id] = _points_for_a_day(_totals(listed), day.par)
    return {day_id: dict(by_player) for day_id, by_player in points.items()}


def _audit_points(books):
    earned = defaultdict(list)
    for day_id, by_player in points_by_day(books).items():
        for player_id, points in by_player.items():
            for season in (ALL_TIME, _season_at_end_of(books.contests[day_id], books)):
                earned[season, player_id].append(points)
    stored = {
        (row.season, row.player_id): (row.score, row.games) for row in books.standings["daily"]
    }
    owed = {line: (sum(points), len(points)) for line, points in earned.items()}
    for difference in differences(stored, owed):
        yield f"Contests: of the Daily's points and days, {difference}"


def _season_at_end_of(day, books):
    seasons = (one for one in books.contests.values() if one.kind == "season")
    return max(one.id for one in seasons if one.began_at < day.ended_at)


def _audit_games(contest, games, books):
    dice = {}  # By game number, turn and roll.
    if contest.kind == "day":
        coach = _coachs_game(contest)
        dice = {(1, *when): faces for when, faces in coach.rolls.items()}
        if not coach.is_over or coach.scores[0] != contest.par:
            yield f"par is {contest.par}, and the coach's moves give {coach.scores[0]}"
    begun = Counter()
    for game in games:
        begun[game.people[0]] += 1
        number = begun[game.people[0]]
        if number > contest.games:
            yield f"game {game.id} is one too many for its player"
        if not contest.began_at <= game.began_at < contest.ended_at:
            yield f"game {game.id} began outside its time"
        if contest.is_settled and not game.referee.is_over:
            yield f"game {game.id} was left unfinished"
        if set(game.referee.won) - {books.jackpot_seed}:
            yield f"game {game.id} won {game.referee.won} for three JACKPOTs"
        for when, faces in game.referee.rolls.items():
            if dice.setdefault((number, *when), faces) != faces:
                yield f"game {game.id} had {faces} where another had {dice[number, *when]}"


def _coachs_game(day):
    referee = GroanReferee(**json.loads(day.options))
    for move in moves.read(day.par_log):
        referee.follow(move)
    return referee


def _totals(games):
    totals = Counter()
    for game in games:
        if game.referee.is_over:
            totals[game.people[0]] += game.referee.scores[0]
    return totals


def _points_for_a_day(scores, par):
    """One for playing, one for each player beaten, and one for beating par."""
    return {
        player_id: 1 + sum(score > other for other in scores.values()) + (score > par)
        for player_id, score in scores.items()
    }
