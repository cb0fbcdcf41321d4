"""Ratings, by OpenSkill, from games between people."""

from collections.abc import Mapping

from door.core.game import Score
from door.scores.standings import KEY_SQL, PROVISIONAL, ScoreTable
from door.store.transaction import Transaction

NEW_RATING = 1000
RATING_SCALE = 40
GAMES_TO_ESTABLISH = 5

Skill = tuple[float, float]
"""OpenSkill's mu and sigma."""
UNRATED: Skill = (25, 25 / 3)


def finish(score: Score, *, has_winner: bool) -> int:
    """Higher is better."""
    return -1 if score.has_forfeited else score.points * has_winner


def counted(scores: Mapping[int, Score]) -> list[int]:
    """The players whom a game rates: any who left early; and the rest, if they are several."""
    stayed = [player_id for player_id, score in scores.items() if not score.has_left_early]
    return [player_id for player_id in scores if len(stayed) > 1 or player_id not in stayed]


def rate(
    tx: Transaction, table: ScoreTable, scores: Mapping[int, Score], order: int, *, has_winner: bool
) -> dict[int, int]:
    """Returns each change. Those who left early lose to everybody, and nobody gains by it."""
    query = f"SELECT mu, sigma FROM standings WHERE {KEY_SQL} AND sigma"
    before = {player_id: tx.row(query, *table, player_id) or UNRATED for player_id in scores}
    finishes = {one: finish(score, has_winner=has_winner) for one, score in scores.items()}
    stayed = {one: at for one, at in finishes.items() if not scores[one].has_left_early}
    after = _updated(before, finishes, has_winner) | _updated(before, stayed, has_winner)
    changes = {}
    for player_id in counted(scores):
        was, (mu, sigma) = _rating(*before[player_id]), after[player_id]
        if scores[player_id].has_forfeited:  # Growing surer of a player can outweigh a loss.
            mu -= max(0, _rating(mu, sigma) - was + 1) / RATING_SCALE
        changes[player_id] = _rating(mu, sigma) - was
        tx.run(
            "UPDATE standings SET mu = ?, sigma = ?, score = ? - ? * (games < ?), game_id = ?,"
            f" scored_at = ? WHERE {KEY_SQL}",
            *(mu, sigma, _rating(mu, sigma), PROVISIONAL, GAMES_TO_ESTABLISH, order, tx.now),
            *(*table, player_id),
        )
    return changes


def _updated(
    skills: Mapping[int, Skill], finishes: Mapping[int, int], has_winner: bool
) -> dict[int, Skill]:
    from openskill.models import PlackettLuce  # Slow to import, and needed once a game.

    if len(finishes) < 2 or (not has_winner and len(set(finishes.values())) == 1):
        return {player_id: skills[player_id] for player_id in finishes}
    model = PlackettLuce()
    ranks = [float(sum(other > own for other in finishes.values())) for own in finishes.values()]
    rated = model.rate([[model.rating(*skills[one])] for one in finishes], ranks=ranks)
    return {one: (skill.mu, skill.sigma) for one, (skill,) in zip(finishes, rated, strict=True)}


def _rating(mu: float, sigma: float) -> int:
    return round(NEW_RATING + RATING_SCALE * (mu - 3 * sigma))
