"""The Cup: what its games earn, and who may be in it."""

from collections import Counter, defaultdict

from tests.faults.auditors.books import ALL_TIME, differences

MEETINGS = 2


def audit(books):
    earned, met = defaultdict(list), Counter()
    finished = [one for one in books.games.values() if one.pace == "cup" and one.results]
    for game in sorted(finished, key=lambda game: game.results[0].id):
        for result, other in (game.results, game.results[::-1]):
            pair = result.contest_id, result.player_id, other.player_id
            met[pair] += books.counts(result)
            if books.counts(result) and met[pair] <= MEETINGS:
                [place] = (at for at, one in game.people.items() if one == result.player_id)
                for season in (ALL_TIME, result.contest_id):
                    earned[season, result.player_id].append(_points(game.referee, place))
    stored = {(row.period, row.player_id): (row.score, row.games) for row in books.standings["cup"]}
    owed = {line: (sum(points), len(points)) for line, points in earned.items()}
    yield from (f"Cup: of points and games, {one}" for one in differences(stored, owed))
    for player_id in books.cup_members & books.unlisted:
        yield f"Cup: player {player_id} is a member, and is banned or gone"


def _points(referee, place):
    if place in referee.winners:
        return 3 if len(referee.winners) == 1 else 2
    return 0 if referee.players[place].has_resigned else 1
