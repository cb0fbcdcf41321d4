"""What one game, one day of the Daily, or the end of a contest does to a score table.

These are the only rules of scoring. `counting` applies them to each new result as it comes, and to
every result again when the record is changed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from zlib import crc32

from door.plugin import Feat, Ladder, RankedBy
from door.scores import league, ratings, reporting, standings
from door.scores.contests import Contest, ContestKind
from door.scores.news import Finder, NewsKind
from door.scores.record import Result
from door.scores.standings import ALL_TIME, LISTED_SQL, ScoreTable, TableLine
from door.store.transaction import Transaction

DAY_WON, WEEK, MONTH, PAR_WEEK, CHAMPION = "day won", "week", "month", "par week", "champion"
FEATS = {
    DAY_WON: Feat("Top of the day", "winning a Daily that others played"),
    WEEK: Feat("Regular", "playing the Daily 7 days running"),
    MONTH: Feat("Fixture", "playing the Daily 30 days running"),
    PAR_WEEK: Feat("Above par", "beating par 7 days running"),
    CHAMPION: Feat("Champion", "winning a season or an event"),
}
CUP_MEETINGS = 2  # Of one pair, in a season.
CUP_WIN, CUP_TIE, CUP_LOSS = 3, 2, 1
_STREAK_FEATS = ((WEEK, 7, False), (MONTH, 30, False), (PAR_WEEK, 7, True))


# Games


def add_game(
    tx: Transaction, table: ScoreTable, table_id: int, game: Sequence[Result], ranked_by: RankedBy
) -> None:
    results = [one for one in game if not (one.is_void or one.set_aside)]
    if not results:
        return
    finder = Finder(tx, table_id, game[0].serial, game[0].ended_at)
    _ADDERS[ranked_by](finder, table, results, game[0].id)
    if table.contest_id == ALL_TIME:
        for result in results:
            for feat in filter(None, result.feats.split(",")):
                finder.awards(result.player_id, feat)


def _line(finder: Finder, player_id: int) -> TableLine:
    return standings.line_of(finder.tx, finder.table_id, player_id) or TableLine()


def _leader(finder: Finder) -> int | None:
    return standings.leader(finder.tx, finder.table_id)


def _with_game(line: TableLine, result: Result) -> TableLine:
    return line._replace(
        games=line.games + 1,
        wins=line.wins + result.has_won,
        best_turn=max(line.best_turn, result.best_turn),
    )


def _add_best_game(finder: Finder, table: ScoreTable, results: list[Result], order: int) -> None:
    for result in results:
        line = _with_game(_line(finder, result.player_id), result)
        is_best = line.games == 1 or result.score > line.score
        was_leading = _leader(finder) if is_best and finder.serial else None
        if is_best:
            line = line._replace(
                score=result.score, coached=result.coached, reached=order, scored_at=finder.at
            )
        standings.put(finder.tx, finder.table_id, result.player_id, line)
        if is_best and result.score and _leader(finder) == result.player_id:
            kind = NewsKind.RECORD if table.contest_id == ALL_TIME else NewsKind.LEAD
            details = {"match_id": result.match_id, "subject": table.ladder, "points": result.score}
            finder.finds(kind, result.player_id, other_id=was_leading, **details)


def _add_win(finder: Finder, table: ScoreTable, results: list[Result], order: int) -> None:
    for result in (one for one in results if one.is_rated):
        line = _with_game(_line(finder, result.player_id), result)
        if result.has_won or line.games == 1:
            line = line._replace(reached=order, scored_at=finder.at)
        line = line._replace(
            score=line.wins,
            master_wins=line.master_wins + result.beat_master,
            coached=line.coached or result.coached,
        )
        standings.put(finder.tx, finder.table_id, result.player_id, line)


def _add_rated_game(finder: Finder, table: ScoreTable, results: list[Result], order: int) -> None:
    lines = {one.player_id: _line(finder, one.player_id) for one in results}
    if table.contest_id == ALL_TIME:
        reporting.find_game(finder, results, lines)
    if not any(result.is_rated for result in results):
        return
    before = {
        one: (line.mu, line.sigma) if line.games else ratings.UNRATED for one, line in lines.items()
    }
    scores = {one.player_id: one.as_score for one in results}
    after = ratings.rate(before, scores, has_winner=results[0].has_winner)
    for result in (one for one in results if one.player_id in after):
        line, (mu, sigma) = _with_game(lines[result.player_id], result), after[result.player_id]
        line = line._replace(
            score=ratings.rating(mu, sigma),
            mu=mu,
            sigma=sigma,
            is_provisional=line.games < ratings.GAMES_TO_ESTABLISH,
            reached=order,
            scored_at=finder.at,
        )
        standings.put(finder.tx, finder.table_id, result.player_id, line)
        if table.contest_id != ALL_TIME:
            change = line.score - ratings.rating(*before[result.player_id])
            finder.finds(NewsKind.RATED, result.player_id, match_id=result.match_id, points=change)


def add_contest_game(tx: Transaction, table_id: int, result: Result, contest: Contest) -> None:
    """Until an entrant has played all their games they rank below those who have, so that nobody
    gains by stopping while ahead.
    """
    if not (result.is_void or result.set_aside):
        finder = Finder(tx, table_id, result.serial, result.ended_at)
        line = _with_points(finder, result.player_id, result.score, result.id)
        line = line._replace(
            par=line.par + (result.par or 0),
            is_provisional=contest.has_par and line.games < contest.games,
        )
        standings.put(tx, table_id, result.player_id, line)


def add_cup_game(tx: Transaction, table_id: int, game: Sequence[Result]) -> None:
    """A pair can have met more than twice, under handles since merged. Those games earn nothing."""
    finder = Finder(tx, table_id, game[0].serial, game[0].ended_at)
    for own, other in (game, game[::-1]):
        meeting = {"other_id": other.player_id, "contest_id": own.contest_id}
        met = tx.value(
            "SELECT count(*) FROM news WHERE (player_id, kind, +table_id, other_id, contest_id)"
            " = (?, ?, ?, ?, ?)",
            *(own.player_id, NewsKind.CUP_POINTS, table_id, *meeting.values()),
        )
        if own.is_void or own.set_aside or met >= CUP_MEETINGS:
            continue
        if own.has_won:
            points = CUP_TIE if other.has_won else CUP_WIN
        else:
            points = 0 if own.has_forfeited else CUP_LOSS
        finder.finds(
            NewsKind.CUP_POINTS, own.player_id, match_id=own.match_id, points=points, **meeting
        )
        _add_points(finder, own.player_id, points, game[0].id, points == CUP_WIN)


def add_game_between_entrants(tx: Transaction, table_id: int, game: Sequence[Result]) -> None:
    """In an event, a point for each entrant beaten, however often they are beaten."""
    finishes = {
        one.player_id: ratings.finish(one.as_score, has_winner=one.has_winner)
        for one in game
        if not (one.is_void or one.set_aside or one.has_left_early)
    }
    if len(finishes) < 2:
        return
    finder = Finder(tx, table_id, game[0].serial, game[0].ended_at)
    for player_id, finish in finishes.items():
        beaten = [other for other, theirs in finishes.items() if finish > theirs]
        fresh = [
            other
            for other in beaten
            if not finder.has_found(NewsKind.BEAT_ENTRANT, player_id, "other_id", other)
        ]
        for other in fresh:
            finder.finds(NewsKind.BEAT_ENTRANT, player_id, other_id=other)
        _add_points(finder, player_id, len(fresh), game[0].id, len(beaten) == len(finishes) - 1)


def _with_points(finder: Finder, player_id: int, points: int, order: int) -> TableLine:
    line = _line(finder, player_id)
    return line._replace(
        score=line.score + points, games=line.games + 1, reached=order, scored_at=finder.at
    )


def _add_points(finder: Finder, player_id: int, points: int, order: int, has_won: bool) -> None:
    line = _with_points(finder, player_id, points, order)
    standings.put(finder.tx, finder.table_id, player_id, line._replace(wins=line.wins + has_won))


_ADDERS: dict[RankedBy, Callable[[Finder, ScoreTable, list[Result], int], None]] = {
    RankedBy.BEST_GAME: _add_best_game,
    RankedBy.WINS: _add_win,
    RankedBy.RATING: _add_rated_game,
}


# The Daily's days


def add_day(
    tx: Transaction, table: ScoreTable, table_id: int, day: Contest, after_player: int, most: int
) -> list[int]:
    """Add a day's points for up to `most` of its players, in order of id. Returns their ids."""
    day_id = standings.live_id(tx, day.table)
    query = "SELECT ranking, players FROM rank_counts WHERE table_id = ? AND players"
    margins = dict(tx.rows(query, day_id))
    serial, opening_field = tx.row(
        "SELECT closed_serial, opening_field FROM contests WHERE id = ?", day.id
    )
    is_as_upgraded = opening_field is not None and opening_field == field_of_day(tx, day)
    finder = Finder(tx, table_id, serial, day.ends_at - 1)
    rows = tx.rows(
        "SELECT standings.player_id, ranking, opening_points, opening_has_won"
        " FROM standings"
        " LEFT JOIN results ON id = reached WHERE table_id = ? AND +is_listed"
        " AND standings.player_id > ? ORDER BY standings.player_id LIMIT ?",
        *(day_id, after_player, most),
    )
    if table.contest_id == ALL_TIME and not after_player:
        reporting.find_broken_streaks(finder, day)
    for player_id, margin, *opening in rows:
        beaten = sum(players for other, players in margins.items() if other < margin)
        ahead = sum(players for other, players in margins.items() if other > margin)
        points, has_won = opening if is_as_upgraded else (1 + beaten + (margin > 0), not ahead)
        if not points:
            continue
        _add_points(finder, player_id, points, day.id, has_won)
        if table.contest_id == ALL_TIME:
            placing = {"place": ahead + 1, "out_of": sum(margins.values()), "points": points}
            run = reporting.run_of_days(finder, player_id, day)
            finder.finds(NewsKind.DAY_PLACED, player_id, contest_id=day.id, run=run, **placing)
            reporting.find_streak(finder, player_id, run)
            if has_won:
                details = {"points": margin, "out_of": placing["out_of"]}
                if serial:
                    details |= _runner_up(tx, day, margin)
                    details["run"] = reporting.days_won_running(finder, player_id, day)
                finder.finds(NewsKind.DAY_WON, player_id, contest_id=day.id, **details)
            if has_won and beaten:
                finder.awards(player_id, DAY_WON)
            _award_streaks(finder, player_id, day.name)
    return [player_id for player_id, *_ in rows]


def _runner_up(tx: Transaction, day: Contest, best: int) -> dict[str, int]:
    """Who came second and by how much, as news details. There is nobody if the day is shared."""
    behind = [one for one in standings.page(tx, day.table, 1, 1) if one.margin < best]
    return {"other_id": behind[0].player_id, "place": best - behind[0].margin} if behind else {}


def _award_streaks(finder: Finder, player_id: int, date: str) -> None:
    for feat, days, over_par in _STREAK_FEATS:
        if not finder.has_found(NewsKind.FEAT, player_id, "subject", feat):
            run = streak_back_from(finder.tx, player_id, date, over_par=over_par)
            if len(list(zip(range(days), run, strict=False))) == days:
                finder.awards(player_id, feat)


def streak_back_from(
    tx: Transaction, player_id: int, date: str, *, over_par: bool = False
) -> Iterator[str]:
    """The days played in a row, up to that one. A day on which nobody called does not count."""
    for day, is_excused, beat_par in tx.run(
        "SELECT day, is_excused, (SELECT ranking > 0 FROM contests"
        "  CROSS JOIN score_tables ON (ladder, contest_id, state) = ('contest', contests.id,"
        " 'live')"
        "  CROSS JOIN standings ON (table_id, player_id) = (score_tables.id, ?)"
        "  WHERE kind != 'event' AND (kind, name) = ('day', day))"
        " FROM call_days WHERE day <= ? ORDER BY day DESC",
        *(player_id, date),
    ):
        if beat_par or (beat_par is not None and not over_par):
            yield day
        elif beat_par is not None or not is_excused:
            return


def field_of_day(tx: Transaction, day: Contest) -> int:
    """A checksum that changes if any game joins or leaves the day's table."""
    query = f"SELECT reached FROM {LISTED_SQL} ORDER BY +reached"
    return _fingerprint(tx.rows(query, standings.live_id(tx, day.table)))


def _fingerprint(rows: Iterable[object]) -> int:
    return crc32(repr(list(rows)).encode())


# Titles


def crown(tx: Transaction, table_id: int, contest: Contest, ladder: Ladder) -> None:
    """Give the title of a season or an event that is over. Equal leaders share it."""
    serial, shares_places = tx.row(
        "SELECT closed_serial, shares_places FROM contests WHERE id = ?", contest.id
    )
    finder = Finder(tx, table_id, serial, contest.ends_at)
    for player_id, score, par, wins, is_provisional in tx.rows(
        f"SELECT player_id, score, par, wins, is_provisional FROM {LISTED_SQL}"
        f" AND ranking = (SELECT max(ranking) FROM {LISTED_SQL}) ORDER BY reached,"
        " (SELECT min(id) FROM players WHERE id = player_id OR merged_into = player_id) LIMIT ?",
        *(table_id, table_id, -1 if shares_places else 1),
    ):
        if _deserves(ladder, score, wins, is_provisional):
            details = {"contest_id": contest.id, "subject": ladder.name, "points": score - par}
            finder.finds(NewsKind.TITLE, player_id, **details)
            finder.awards(player_id, CHAMPION)
    if contest.kind == ContestKind.SEASON and ladder == league.ladder_of(tx.games):
        for tag, score in _top_boards(tx, table_id, contest):
            finder.finds(
                NewsKind.BOARD_TITLE, None, contest_id=contest.id, subject=tag, points=score
            )


def _deserves(ladder: Ladder, score: int, wins: int, is_provisional: bool) -> bool:
    if ladder.ranked_by is RankedBy.TOTAL:
        return score > 0
    return ladder.ranked_by is RankedBy.BEST_GAME or (wins > 0 and not is_provisional)


def _top_boards(tx: Transaction, table_id: int, season: Contest) -> list[tuple[str, int]]:
    field, board, score = tx.row(
        "SELECT opening_field, opening_board, opening_board_score FROM contests WHERE id = ?",
        season.id,
    )
    if field is not None and field == field_of_boards(tx, table_id):
        return [(board[1:-1] if board[1:-1] in league.tags(tx) else "", score)] if board else []
    totals = league.totals(tx, table_id) if league.existed_by(tx, season.ends_at) else []
    return [(tag, total) for tag, total, _ in totals if total == totals[0][1]]


def field_of_boards(tx: Transaction, table_id: int) -> int:
    return _fingerprint((tag, total) for tag, total, _ in league.totals(tx, table_id))
