"""Which games are rated, and every rating worked out again from the referees' results."""

from collections import Counter, defaultdict
from functools import lru_cache

from openskill.models import PlackettLuce

from tests.faults.auditors.books import ALL_TIME, differences, grouped

RATED_GAMES_A_DAY = 3
GAMES_TO_ESTABLISH = 5
MODEL = PlackettLuce()
NEW_SKILL = (MODEL.mu, MODEL.sigma)


def audit(books):
    rated = Counter()
    between_people = [game for game in books.games.values() if len(game.people) > 1]
    for game in sorted(between_people, key=lambda game: game.began_at):
        company = books.day_of(game.began_at), frozenset(game.people.values())
        is_one_too_many = rated[company] >= RATED_GAMES_A_DAY
        if game.began_at > books.muddled_until and game.is_unrated != is_one_too_many:
            yield f"Ratings: game {game.id} follows {rated[company]} rated games of its company"
        rated[company] += not game.is_unrated
    stored = {
        (row.period, row.player_id): (row.score, row.games, row.wins, row.is_provisional)
        for row in books.standings["zilch"]
    }
    for difference in differences(stored, _reckoned(books)):
        yield f"Ratings: of rating, games, wins and being provisional, {difference}"


def rated_places(game, places):
    """Nobody gains by another's leaving early."""
    early = [place for place in places if game.referee.players[place].has_left_early]
    if game.is_unrated or len(places) < 2:
        return []
    return list(places) if len(places) - len(early) > 1 else early


def finish(referee, place):
    """Higher is better. Whoever has walked away comes last, and with no winner the rest tie."""
    player = referee.players[place]
    if place not in referee.winners and (player.has_resigned or player.has_missed_a_turn):
        return -1
    return player.score if referee.winners else 0


def _reckoned(books):
    skills, games, wins = defaultdict(lambda: NEW_SKILL), Counter(), Counter()
    counting = (one for one in books.results if one.ladder == "zilch" and books.counts(one))
    for match_id, results in grouped(counting, "match_id").items():
        game, ids = books.games[match_id], {one.player_id for one in results}
        people = {place: one for place, one in game.people.items() if one in ids}
        for period in (ALL_TIME, results[0].contest_id):
            before = {place: skills[period, one] for place, one in people.items()}
            for place, skill in _after(game, before).items():
                skills[line := (period, people[place])] = skill
                games[line] += 1
                wins[line] += place in game.referee.winners
    return {
        line: (_rating(skills[line]), played, wins[line], played < GAMES_TO_ESTABLISH)
        for line, played in games.items()
    }


def _after(game, before):
    """Who left early is rated against everybody, and the rest among themselves."""
    referee, after = game.referee, {}
    stayed = [place for place in before if not referee.players[place].has_left_early]
    for place in rated_places(game, list(before)):
        field = stayed if place in stayed else list(before)
        entrants = tuple((before[one], finish(referee, one)) for one in field)
        mu, sigma = _rated(entrants, bool(referee.winners))[field.index(place)]
        gain = _rating((mu, sigma)) - _rating(before[place])
        if finish(referee, place) < 0 and gain >= 0:  # Walking away always costs a point.
            mu -= (gain + 1) / 40
        after[place] = mu, sigma
    return after


@lru_cache(maxsize=10_000)
def _rated(entrants, has_winner):
    skills, finishes = zip(*entrants, strict=True)
    if not has_winner and len(set(finishes)) == 1:
        return skills
    ranks = [sum(other > own for other in finishes) for own in finishes]
    teams = MODEL.rate([[MODEL.rating(*skill)] for skill in skills], ranks=ranks)
    return [(one.mu, one.sigma) for (one,) in teams]


def _rating(skill):
    return round(1000 + 40 * (skill[0] - 3 * skill[1]))
