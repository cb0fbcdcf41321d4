"""A finished match, into the score tables."""

from collections.abc import Sequence
from typing import NamedTuple

from door.core.game import Score
from door.core.plugin import Ladder, Plugin, RankedBy
from door.players import guests, players
from door.scores import contests, events, overtaking, ratings, seasons, standings
from door.scores.contests import Contest
from door.scores.standings import KEY_SQL, ScoreTable, Standing
from door.store.transaction import Transaction


class Finisher(NamedTuple):
    player_id: int
    score: Score
    was_coached: bool = False
    is_away: bool = False
    beat_master: bool = False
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
    tx: Transaction,
    match_id: int,
    game: Plugin,
    finishers: Sequence[Finisher],
    *,
    has_winner: bool,
    is_rated: bool,
) -> None:
    """A game played alone counts in the season in which it began, or if that has closed in none."""
    began_in, began_at = tx.row("SELECT season, began_at FROM matches WHERE id = ?", match_id)
    ladder, season = game.ladder_for(len(finishers)), seasons.current(tx)
    scores = {one.player_id: one.score for one in finishers}
    is_rating = ladder.ranked_by is RankedBy.RATING
    counted = ratings.counted(scores) * is_rated if is_rating else list(scores)
    counted = [one for one in counted if not players.is_gone(tx, one)]  # The others played on.
    counted = [one for one in counted if not guests.is_guest(tx, one)]
    if len(finishers) == 1 and began_in != season:
        season = seasons.ALL_TIME
    result_ids = {
        one.player_id: _insert(tx, match_id, ladder.name * (one.player_id in counted), season, one)
        for one in finishers
    }
    this_season, order = ScoreTable(ladder.name, season), min(result_ids.values())
    before = {player_id: overtaking.score_in(tx, this_season, player_id) for player_id in counted}
    for table in dict.fromkeys((ScoreTable(ladder.name, seasons.ALL_TIME), this_season)):
        for one in (one for one in finishers if one.player_id in counted):
            _count(tx, table, ladder.ranked_by, one, result_ids[one.player_id])
        changes = (
            ratings.rate(tx, table, scores, order, has_winner=has_winner)
            if is_rating and counted
            else {}
        )
    for player_id, change in changes.items():
        tx.run("UPDATE results SET rating_change = ? WHERE id = ?", change, result_ids[player_id])
    for player_id, was in before.items() if season else ():
        overtaking.report(tx, ladder, season, player_id, was)
    if is_rating:
        finishes = {one: ratings.finish(scores[one], has_winner=has_winner) for one in counted}
        stayed = {one: at for one, at in finishes.items() if not scores[one].has_left_early}
        events.score_rated_game(tx, game.name, began_at, stayed, order)
    standings.announce_change(tx)


def record_in_contest(tx: Transaction, match_id: int, contest: Contest, one: Finisher) -> None:
    """A game on shared dice counts in its contest's table, and nowhere else."""
    result_id = _insert(tx, match_id, contests.OWN_LADDER.name, contest.id, one)
    standings.add_points(tx, contest.table, one.player_id, one.score.points, result_id)
    standings.announce_change(tx)


def placing(tx: Transaction, match_id: int, player_id: int) -> Placing | None:
    """None if it did not count, or the sysop has struck it out since."""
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


def rating_changes(tx: Transaction, match_id: int) -> dict[int, int]:
    """By player."""
    query = (
        "SELECT player_id, rating_change FROM results WHERE match_id = ? AND rating_change NOT NULL"
    )
    return dict(tx.rows(query, match_id))


def _insert(tx: Transaction, match_id: int, ladder: str, season: int, one: Finisher) -> int:
    """With no ladder, it counts for nothing."""
    return tx.insert(
        "results",
        match_id=match_id,
        player_id=one.player_id,
        ladder=ladder,
        beat_master=one.beat_master,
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
            "UPDATE standings SET score = wins, master_wins = master_wins + ?, game_id = ?,"
            f" scored_at = ? WHERE {KEY_SQL}",
            *(one.beat_master, result_id, tx.now, *key),
        )
