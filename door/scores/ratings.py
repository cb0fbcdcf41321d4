"""Ratings, by OpenSkill, from games between people."""

from collections.abc import Sequence

from door.core.game import Score
from door.scores.standings import KEY_SQL, ScoreTable
from door.store.transaction import Transaction

NEW_RATING = 1000
RATING_SCALE = 40


def finish(score: Score, *, has_winner: bool) -> int:
    """Higher is better."""
    return -1 if score.has_forfeited else score.points * has_winner


def rate(
    tx: Transaction,
    table: ScoreTable,
    entries: Sequence[tuple[int, Score]],
    result_ids: Sequence[int],
    *,
    has_winner: bool,
) -> None:
    from openskill.models import PlackettLuce  # Slow to import, and needed once a game.

    finishes = [finish(score, has_winner=has_winner) for _, score in entries]
    if not has_winner and len(set(finishes)) == 1:
        return
    model = PlackettLuce()
    keys = [(*table, player_id) for player_id, _ in entries]
    skills = [tx.row(f"SELECT mu, sigma FROM standings WHERE {KEY_SQL}", *key) for key in keys]
    ranks = [float(sum(other > finish for other in finishes)) for finish in finishes]
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=ranks)
    for key, result_id, (skill,) in zip(keys, result_ids, rated, strict=True):
        rating = round(NEW_RATING + RATING_SCALE * skill.ordinal())
        tx.run(
            "UPDATE standings SET mu = ?, sigma = ?, score = ?, game_id = ?, scored_at = ?"
            f" WHERE {KEY_SQL}",
            *(skill.mu, skill.sigma, rating, result_id, tx.now, *key),
        )
