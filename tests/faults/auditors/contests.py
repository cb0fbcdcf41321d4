"""The Daily and Groan events: the same dice for all, so many games each, and what they earn."""

import json
from collections import Counter

from tests.faults.auditors import moves
from tests.faults.auditors.books import ALL_TIME, differences, grouped
from tests.faults.auditors.groan import GroanReferee


def audit(books):
    games, tables = (
        grouped(books.games.values(), "contest_id"),
        grouped(books.standings["contest"], "season"),
    )
    points = Counter()
    for contest in books.contests.values():
        if not contest.games:
            continue
        totals = _totals(games[contest.id])
        stored = {row.player_id: row.score for row in tables[contest.id]}
        problems = [*_audit_games(contest, games[contest.id], books), *differences(stored, totals)]
        yield from (f"Contests: in {contest.name}, {problem}" for problem in problems)
        if contest.kind == "day" and contest.is_settled:
            points.update(_points_for_a_day(totals, contest.par))
    for is_all_time in (True, False):
        stored = Counter()
        for row in books.standings["daily"]:
            stored[row.player_id] += row.score * (is_all_time == (row.season == ALL_TIME))
        for difference in differences(stored, points):
            yield f"Contests: of the Daily's points, player {difference}"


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
