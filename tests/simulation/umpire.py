"""An auditor who looks after every commit, for what only the timing can show.

A log only grows, unless the door moved by a wrong clock. Nobody loses a turn, a table or a game by
post, or is played for, before their time is up, and time in which nothing could be written is
charged to nobody. Nobody plays a contest after it has closed.
"""

from contextlib import contextmanager
from typing import NamedTuple

from tests.faults.auditors import moves
from tests.faults.auditors.books import rows

PAUSE_SECONDS = 300
OUTAGE_SECONDS = 7  # While a process lives and can write, it does so every four.
ROUNDING_SECONDS = 0.001
TURN_MOVES = (moves.ROLL, moves.BANK, moves.TIME_OUT)


class Seen(NamedTuple):
    version: int
    moves: list
    to_move: int
    is_unanswered: bool
    decision_began: float  # In true seconds.
    wait_began: float  # By the calendar.
    days_called: set  # By then.


class Umpire:
    def __init__(self, machine, db, diary, *, clock_seconds, post_days):
        self._machine, self._db, self._diary = machine, db, diary
        self._clock_seconds, self._post_days = clock_seconds, post_days
        self._playing = {}
        self._before_lapses = {}  # How each stood before the door moved in it for being late.
        self._last_commit = self._outage_ended = 0.0
        self._excused = ()
        for (match_id,) in db.execute(
            "SELECT id FROM matches WHERE phase = 'playing' OR lapsed_at"
            " OR id IN (SELECT match_id FROM late_visits)"
        ):
            [match] = rows(db, _MATCH, match_id)
            seen = self._first_sight(match)._replace(moves=moves.lasting(match.log))
            if match.phase == "playing":
                self._playing[match_id] = seen
            # Before the restore, which gives no more time to a wait that had run out.
            query = "SELECT log_length FROM late_visits WHERE match_id = ? ORDER BY 1"
            logs = [match.log[:length] for (length,) in db.execute(query, [match_id])]
            if match.lapsed_at:
                logs.append(match.log.rpartition(" ")[0] if match.phase == "over" else match.log)
            self._before_lapses[match_id] = [
                seen._replace(moves=moves.lasting(log), wait_began=0, days_called=set())
                for log in logs
            ]

    @contextmanager
    def excusing(self, player_ids):
        """While the sysop resigns their games for them."""
        self._excused = player_ids
        yield
        self._excused = ()

    def look(self):
        now = self._machine.clocks.elapsed()
        if now - self._last_commit > OUTAGE_SECONDS:
            self._outage_ended = now
        self._last_commit = now
        versions = dict(self._db.execute(_PLAYING))
        for match_id in {**self._playing, **versions}:
            seen = self._playing.get(match_id)
            if seen is None or seen.version != versions.get(match_id):
                self._look_at(match_id, self._playing.pop(match_id, None))

    def _look_at(self, match_id, before):
        clocks = self._machine.clocks
        found = rows(self._db, _MATCH, match_id)
        if not found:
            if not (before.is_unanswered or before.moves == []):
                self._object(match_id, "was deleted in play")
            return
        [match], now, date = found, clocks.elapsed(), clocks.calendar()
        played, lapses = moves.lasting(match.log), self._before_lapses.setdefault(match_id, [])
        if lapses and (before is None or played[: len(before.moves)] != before.moves):
            self._machine.figures["lapses by a wrong clock undone"] += 1
            before = lapses.pop()
            while lapses and played[: len(before.moves)] != before.moves:
                before = lapses.pop()
        before = before or self._first_sight(match)
        if played[: len(before.moves)] != before.moves:
            self._object(match_id, "has had moves taken back")
        fresh = played[len(before.moves) :]
        for move in fresh:
            self._judge(match, before, move)
        has_passed_on = match.to_move != before.to_move
        has_moved = has_passed_on or any(move.letter in TURN_MOVES for move in fresh)
        if match.phase == "playing":
            is_new_wait = match.is_unanswered != before.is_unanswered or (
                has_moved and not match.is_unanswered
            )
            self._playing[match_id] = Seen(
                *(match.version, played, match.to_move, match.is_unanswered),
                now if has_moved else before.decision_began,
                *((date, self._days_called()) if is_new_wait else before[-2:]),
            )
        letters = [move.letter for move in fresh]
        if moves.STAND_IN in letters:
            lapses.append(
                before._replace(moves=before.moves + fresh[: letters.index(moves.STAND_IN)])
            )
        elif match.lapsed_at:
            lapses.append(before._replace(moves=played[: -1 if match.phase == "over" else None]))
        elif fresh:
            lapses.clear()

    def _first_sight(self, match):
        clocks = self._machine.clocks
        times = clocks.elapsed(), clocks.calendar(), self._days_called()
        return Seen(0, [], match.to_move, match.is_unanswered, *times)

    def _days_called(self):
        return set(self._db.execute("SELECT id, day FROM call_days"))  # A day may come twice.

    def _judge(self, match, before, move):
        clocks, figures = self._machine.clocks, self._machine.figures
        waited = (
            ROUNDING_SECONDS + clocks.elapsed() - max(before.decision_began, self._outage_ended)
        )
        is_contest_over = match.is_cancelled or clocks.calendar() >= (match.contest_ends or 1e99)
        if move.letter == moves.TIME_OUT:
            figures["turns timed out"] += 1
            if waited < self._clock_seconds:
                self._object(match.id, f"has a turn timed out after {waited:.1f} s")
        elif move.letter == moves.ABANDON:
            figures["tables abandoned"] += 1
            if waited < PAUSE_SECONDS and not self._has_date_leapt:
                self._object(match.id, f"was abandoned after {waited:.1f} s")
        elif move.letter == moves.STAND_IN:
            if not self._is_visit_overdue(before, move):
                self._object(match.id, f"was played for place {move.place}, who was not late")
        elif move.letter != moves.RESIGN:
            if is_contest_over and not match.is_cancelled:
                self._object(match.id, f"has {move.word} after its contest's end")
        elif (match.id, move.place) in self._diary.resignations:
            figures["resignations"] += 1
        elif is_contest_over:
            figures["games ended by their contest's end"] += 1
        elif match.is_by_post and self._is_visit_overdue(before, move):
            figures["games by post lost on time"] += 1
        elif not self._is_excused(match, move.place):
            self._object(match.id, f"was resigned for place {move.place}, with no cause")

    @property
    def _has_date_leapt(self):
        """A table with nobody at it waits by the calendar."""
        return self._machine.clocks.calendar_set_at > self._outage_ended

    def _is_visit_overdue(self, before, move):
        waited = ROUNDING_SECONDS + self._machine.clocks.calendar() - before.wait_began
        has_had_the_days = len(self._days_called() - before.days_called) >= self._post_days
        is_too_soon = 0 <= waited < self._post_days * 86_400
        return move.place == before.to_move and has_had_the_days and not is_too_soon

    def _is_excused(self, match, place):
        query = "SELECT player_id FROM seats WHERE (match_id, place) = (?, ?)"
        return self._db.execute(query, [match.id, place]).fetchone()[0] in self._excused

    def _object(self, match_id, what):
        self._machine.object(f"Umpire: game {match_id} {what}")


_PLAYING = "SELECT id, version FROM matches WHERE phase = 'playing'"
_MATCH = """
    SELECT matches.id, version, phase, log, to_move, pace IN ('by post', 'cup') AS is_by_post,
        is_cancelled, lapsed_at, contests.ends_at + 3600 * (kind = 'day') AS contest_ends,
        EXISTS (SELECT 1 FROM seats WHERE match_id = matches.id AND is_pending) AS is_unanswered
    FROM matches LEFT JOIN contests ON contests.id = contest_id WHERE matches.id = ?
"""
