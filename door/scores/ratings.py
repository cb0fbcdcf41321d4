"""Ratings, by OpenSkill, from games between people."""

from collections.abc import Mapping

from door.rules.game import Score

NEW_RATING = 1000
RATING_SCALE = 40
GAMES_TO_ESTABLISH = 5

Skill = tuple[float, float]
"""OpenSkill's mu and sigma."""

UNRATED: Skill = (25, 25 / 3)


def finish(score: Score, *, has_winner: bool) -> int:
    """A figure that orders a game's players, the best highest. With no winner, all who stay tie."""
    if score.has_forfeited:
        return -1
    return score.points if has_winner else 0


def counted(scores: Mapping[int, Score]) -> list[int]:
    """The players whom a game rates: any who left early; and the rest, if they are several."""
    stayed = [player_id for player_id, score in scores.items() if not score.has_left_early]
    rated = [player_id for player_id in scores if len(stayed) > 1 or player_id not in stayed]
    return rated if len(scores) > 1 else []


def rate(
    before: Mapping[int, Skill], scores: Mapping[int, Score], *, has_winner: bool
) -> dict[int, Skill]:
    """New skills for those `counted`. One who left early loses to all, and nobody gains by it."""
    finishes = {one: finish(score, has_winner=has_winner) for one, score in scores.items()}
    stayed = {one: at for one, at in finishes.items() if not scores[one].has_left_early}
    after = _updated(before, stayed, has_winner)
    if len(stayed) < len(finishes):
        after = _updated(before, finishes, has_winner) | after
    for player_id, (mu, sigma) in after.items():
        if scores[player_id].has_forfeited:  # Growing surer of a player can outweigh a loss.
            gain = rating(mu, sigma) - rating(*before[player_id])
            after[player_id] = (mu - max(0, gain + 1) / RATING_SCALE, sigma)
    return {player_id: after[player_id] for player_id in counted(scores)}


def rating(mu: float, sigma: float) -> int:
    return round(NEW_RATING + RATING_SCALE * (mu - 3 * sigma))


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
