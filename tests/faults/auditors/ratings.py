"""Which games are rated, which way they move a rating, and that no change is lost or made twice.

How far they move it is OpenSkill's business.
"""

from collections import Counter

from tests.faults.auditors.books import ALL_TIME, differences
from tests.faults.auditors.standings import counted_on

NEW_RATING = 1000
RATED_GAMES_A_DAY = 3
GAMES_TO_ESTABLISH = 5
PROVISIONAL = 100_000  # Such a rating is stored this much lower.


def audit(books):
    forward, rated = books.brought_forward, Counter()
    between_people = [game for game in books.games.values() if len(game.people) > 1]
    for game in sorted(between_people, key=lambda game: game.began_at):
        company = books.day_of(game.began_at), frozenset(game.people.values())
        is_one_too_many = rated[company] >= RATED_GAMES_A_DAY
        if game.began_at > forward.closed_at and game.is_unrated != is_one_too_many:
            yield f"Ratings: game {game.id} follows {rated[company]} rated games of its company"
        rated[company] += not game.is_unrated
        if game.referee.is_over:
            yield from _audit_game(game, [] if game.is_unrated else rated_places(game), books)
    owed = {
        line: forward.ratings.get(line, NEW_RATING)
        + sum(one.rating_change or 0 for one in results if one.id > forward.last_result)
        for line, results in counted_on("zilch", books).items()
        if line[0] != ALL_TIME
    }
    for difference in differences(stored(books), owed):
        yield f"Ratings: {difference}"


def stored(books):
    """By season and player."""
    return {
        (row.season, row.player_id): row.score + PROVISIONAL * (row.games < GAMES_TO_ESTABLISH)
        for row in books.standings["zilch"]
        if row.season != ALL_TIME  # A result notes only its season's change.
    }


def rated_places(game):
    """Nobody gains by another's leaving early."""
    early = [place for place in game.people if game.referee.players[place].has_left_early]
    return list(game.people) if len(game.people) - len(early) > 1 else early


def _audit_game(game, rated, books):
    changes = {one.player_id: one.rating_change for one in game.results}
    for place, player_id in game.people.items():
        change = changes.get(player_id)
        if not books.counts(game, player_id):
            continue
        if (change is not None) != (place in rated):
            yield f"Ratings: game {game.id} moved place {place} by {change}, and rates {rated}"
        elif place in rated and game.referee.players[place].has_resigned and change >= 0:
            yield f"Ratings: resigning game {game.id} cost place {place} nothing"
        elif place in rated and game.referee.winners == [place] and change < 0:
            yield f"Ratings: winning game {game.id} cost place {place} {-change}"
