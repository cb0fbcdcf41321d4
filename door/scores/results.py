"""A finished match, into the score tables."""

from collections.abc import Sequence
from typing import NamedTuple

from door.core.game import Score
from door.core.plugin import Ladder, Plugin, RankedBy
from door.scores import contests, events, overtaking, ratings, seasons, standings
from door.scores.contests import Contest
from door.scores.standings import KEY_SQL, ScoreTable, Standing
from door.store.transaction import Transaction


class Finisher(NamedTuple):
    player_id: int
    score: Score
    was_coached: bool = False
    is_away: bool = False
    choices: Sequence[bool] = ()  # Whether each was the best.


class Placing(NamedTuple):
    """Where a finished match leaves a player, in the table that it counted for."""

    ladder: Ladder
    is_all_time: bool
    standing: Standing
    is_best: bool
    rival: Standing | None
    players: int


def record(
    tx: Transaction, match_id: int, game: Plugin, finishers: Sequence[Finisher], *, has_winner: bool
) -> None:
    """A game played alone counts in the season in which it began, or if that has closed in none."""
    began_in, began_at = tx.row("SELECT season, began_at FROM matches WHERE id = ?", match_id)
    ladder, season = game.ladder_for(len(finishers)), seasons.current(tx)
    if len(finishers) == 1 and began_in != season:
        season = seasons.ALL_TIME
    result_ids = [_insert(tx, match_id, ladder, season, finisher) for finisher in finishers]
    this_season = ScoreTable(ladder.name, season)
    before = {
        one.player_id: overtaking.score_in(tx, this_season, one.player_id) for one in finishers
    }
    for table in {this_season, ScoreTable(ladder.name, seasons.ALL_TIME)}:
        for finisher, result_id in zip(finishers, result_ids, strict=True):
            _count(tx, table, ladder.ranked_by, finisher, result_id)
        if ladder.ranked_by is RankedBy.RATING:
            entries = [(one.player_id, one.score) for one in finishers]
            ratings.rate(tx, table, entries, result_ids, has_winner=has_winner)
    for player_id, was in before.items() if season else ():
        overtaking.report(tx, ladder, season, player_id, was)
    if ladder.ranked_by is RankedBy.RATING:
        finishes = {
            one.player_id: ratings.finish(one.score, has_winner=has_winner) for one in finishers
        }
        events.score_rated_game(tx, game.name, began_at, finishes, result_ids[0])
    standings.announce_change(tx)


def record_in_contest(tx: Transaction, match_id: int, contest: Contest, one: Finisher) -> None:
    """A game on shared dice counts in its contest's table, and nowhere else."""
    result_id = _insert(tx, match_id, contests.OWN_LADDER, contest.id, one)
    standings.add_points(tx, contest.table, one.player_id, one.score.points, result_id)
    standings.announce_change(tx)


def placing(tx: Transaction, match_id: int, player_id: int) -> Placing | None:
    """None if the sysop has struck it out since."""
    result_id, name, season = tx.row(
        "SELECT id, ladder, season FROM results WHERE match_id = ? AND +player_id = ?",
        *(match_id, player_id),
    )
    table = ScoreTable(name, season)
    standing = standings.of_player(tx, table, player_id)
    if standing is None:
        return None
    best_id = tx.value(f"SELECT game_id FROM standings WHERE {KEY_SQL}", *table, player_id)
    return Placing(
        standings.ladders(tx.games)[name],
        season == seasons.ALL_TIME,
        standing,
        best_id == result_id,
        standings.just_above(tx, table, standing),
        standings.size(tx, table),
    )


def _insert(tx: Transaction, match_id: int, ladder: Ladder, season: int, one: Finisher) -> int:
    return tx.insert(
        "results",
        match_id=match_id,
        player_id=one.player_id,
        ladder=ladder.name,
        season=season,
        ended_at=tx.now,
        score=one.score.points,
        has_won=one.score.has_won,
        best_turn=one.score.best_turn,
        coached=one.was_coached,
        choices=len(one.choices),
        good_choices=sum(one.choices),
        is_untold=one.is_away,
    )


def _count(
    tx: Transaction, table: ScoreTable, ranked_by: RankedBy, one: Finisher, result_id: int
) -> None:
    key, score = (*table, one.player_id), one.score
    opening = {RankedBy.BEST_GAME: score.points, RankedBy.RATING: ratings.NEW_RATING}
    tx.run(
        "INSERT INTO standings (ladder, season, player_id, score, game_id, scored_at, coached,"
        " games, wins, best_turn) VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?, ?)"
        " ON CONFLICT (ladder, season, player_id) DO UPDATE SET games = games + 1,"
        " wins = wins + excluded.wins, best_turn = max(best_turn, excluded.best_turn),"
        " coached = coached OR ?",
        *(*key, opening.get(ranked_by, 0), result_id, tx.now, one.was_coached),
        *(score.has_won, score.best_turn, one.was_coached and ranked_by is not RankedBy.BEST_GAME),
    )
    if ranked_by is RankedBy.BEST_GAME:
        tx.run(
            "UPDATE standings SET score = ?, coached = ?, game_id = ?, scored_at = ?"
            f" WHERE {KEY_SQL} AND score < ?",
            *(score.points, one.was_coached, result_id, tx.now, *key, score.points),
        )
    elif ranked_by is RankedBy.WINS and score.has_won:
        tx.run(
            f"UPDATE standings SET score = wins, game_id = ?, scored_at = ? WHERE {KEY_SQL}",
            *(result_id, tx.now, *key),
        )
