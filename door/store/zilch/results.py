"""A finished game of Zilch, into the high-score files."""

from door.games.zilch.rules.table import Seat, Table
from door.scores import seasons, standings
from door.scores.standings import Ladder, ScoreTable
from door.store.transaction import Transaction
from door.store.zilch import decisions

NEW_RATING = 1000
RATING_SCALE = 40


def record(tx: Transaction, table_id: int, table: Table) -> None:
    ladder = Ladder.ZILCH if table.is_rated else Ladder.ZILCH_SOLO
    season = seasons.current(tx)
    people = {place: seat for place, seat in table.occupied() if seat.player}
    reviews = {place: decisions.review_of(tx, table_id, table, place) for place in people}
    result_ids = {
        place: tx.insert(
            "zilch_results",
            player_id=seat.player,
            table_id=table_id,
            ladder=ladder,
            season=season,
            ended_at=tx.now,
            score=seat.score,
            has_won=place in table.winners,
            best_turn=seat.best_turn,
            coached=seat.was_coached,
            is_untold=seat.is_dropped and not seat.has_resigned,
            choices=reviews[place].choices,
            good_choices=reviews[place].good_choices,
        )
        for place, seat in people.items()
    }
    for file in (ScoreTable(ladder, season), ScoreTable(ladder, seasons.ALL_TIME)):
        for place, seat in people.items():
            _count(tx, file, seat, place in table.winners, result_ids[place])
        if table.is_rated:
            _rate(tx, file, table, result_ids)
    standings.announce_change(tx)


def _count(tx: Transaction, file: ScoreTable, seat: Seat, has_won: bool, result_id: int) -> None:
    is_solo = file.ladder is Ladder.ZILCH_SOLO
    key = (*file, seat.player)
    tx.run(
        "INSERT OR IGNORE INTO standings (ladder, season, player_id, score, game_id, scored_at,"
        " games) VALUES (?, ?, ?, ?, ?, ?, 0)",
        *(*key, 0 if is_solo else NEW_RATING, result_id, tx.now),
    )
    tx.run(
        "UPDATE standings SET games = games + 1, wins = wins + ?, best_turn = max(best_turn, ?),"
        f" coached = coached OR ? WHERE {standings.KEY_SQL}",
        *(has_won, seat.best_turn, seat.was_coached, *key),
    )
    if is_solo and has_won:
        tx.run(
            f"UPDATE standings SET score = wins, game_id = ?, scored_at = ?"
            f" WHERE {standings.KEY_SQL}",
            *(result_id, tx.now, *key),
        )


def _rate(tx: Transaction, file: ScoreTable, table: Table, result_ids: dict[int, int]) -> None:
    from openskill.models import PlackettLuce  # Slow to import, and needed once a game.

    finishes = [_finish(table, place) for place in result_ids]
    if not table.winners and len(set(finishes)) == 1:
        return
    model = PlackettLuce()
    keys = [(*file, table[place].player) for place in result_ids]
    skills = [
        tx.row(f"SELECT mu, sigma FROM standings WHERE {standings.KEY_SQL}", *k) for k in keys
    ]
    ranks = [float(sum(other > finish for other in finishes)) for finish in finishes]
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=ranks)
    for key, result_id, (skill,) in zip(keys, result_ids.values(), rated, strict=True):
        rating = round(NEW_RATING + RATING_SCALE * skill.ordinal())
        tx.run(
            "UPDATE standings SET mu = ?, sigma = ?, score = ?, game_id = ?, scored_at = ?"
            f" WHERE {standings.KEY_SQL}",
            *(skill.mu, skill.sigma, rating, result_id, tx.now, *key),
        )


def _finish(table: Table, place: int) -> int:
    """Higher is better. To resign or walk out is to come last."""
    if place not in table.winners and (table[place].has_resigned or table[place].was_passed):
        return -1
    return table[place].score if table.winners else 0
