"""An auditor of Zilch events, who looks after every commit, as who had entered by then matters."""

from tests.faults.auditors import ratings
from tests.faults.auditors.books import Game, rows

_EVENTS = "SELECT id FROM contests WHERE kind = 'event' AND NOT games AND NOT is_cancelled"
_ENTRANTS = f"SELECT contest_id, player_id FROM entries WHERE contest_id IN ({_EVENTS})"


class EventUmpire:
    def __init__(self, machine, db):
        self._machine, self._db = machine, db
        self._last_result = db.execute("SELECT coalesce(max(id), 0) FROM results").fetchone()[0]
        self._entrants = set(db.execute(_ENTRANTS))

    def look(self):
        db, entrants = self._db, self._entrants
        self._entrants = set(db.execute(_ENTRANTS))
        results = rows(db, "SELECT * FROM results WHERE id > ? ORDER BY id", self._last_result)
        self._last_result = results[-1].id if results else self._last_result
        if entrants != self._entrants:  # There is no telling which came first.
            return
        for match_id in sorted({one.match_id for one in results if one.ladder == "zilch"}):
            [match] = rows(db, "SELECT * FROM matches WHERE id = ?", match_id)
            game = Game(match, rows(db, "SELECT * FROM seats WHERE match_id = ?", match_id), [])
            query = (
                "SELECT event_results.contest_id, player_id FROM event_results"
                " JOIN results ON id = result_id WHERE match_id = ?"
            )
            stored, owed = set(db.execute(query, [match_id])), set(self._owed(game))
            self._machine.figures["results at Zilch events"] += len(owed)
            if stored != owed:
                self._machine.object(f"Events: game {match_id} counts for {stored}, not {owed}")

    def _owed(self, game):
        """The event and the player, for each entrant in a rated game that had several."""
        rated = [game.people[place] for place in ratings.rated_places(game, list(game.people))]
        query = f"{_EVENTS} AND begins_at <= ? AND ends_at > ?"
        for (event_id,) in self._db.execute(query, [game.began_at, game.ended_at]):
            among = [(event_id, one) for one in rated if (event_id, one) in self._entrants]
            yield from among if len(among) > 1 else ()
