"""An auditor of Zilch events, who looks after every commit, as who had entered by then matters."""

from collections import Counter

from tests.faults.auditors import ratings
from tests.faults.auditors.books import Game, differences, rows

_EVENTS = "SELECT id FROM contests WHERE kind = 'event' AND NOT games AND NOT is_settled"


class EventUmpire:
    def __init__(self, machine, db):
        self._machine, self._db = machine, db
        self._last_result = 0
        self._entrants, self._points = set(), Counter()

    def look(self):
        entrants, points = self._entrants, self._points
        self._entrants = set(
            self._db.execute(
                f"SELECT contest_id, player_id FROM entries WHERE contest_id IN ({_EVENTS})"
            )
        )
        self._points = Counter(
            {
                (event_id, player_id): score
                for event_id, player_id, score in self._db.execute(
                    "SELECT season, player_id, score FROM standings"
                    f" WHERE ladder = 'contest' AND season IN ({_EVENTS})"
                )
            }
        )
        games = self._rated_games_just_ended()
        if games and entrants == self._entrants:  # Or there is no telling which came first.
            owed = Counter(line for game in games for line in self._entrants_beaten(game))
            self._machine.figures["points at Zilch events"] += owed.total()
            for difference in differences(self._points - points, owed):
                self._machine.object(f"Events: of new points, by event and player, {difference}")

    def _rated_games_just_ended(self):
        db = self._db
        results = rows(db, "SELECT * FROM results WHERE id > ? ORDER BY id", self._last_result)
        self._last_result = results[-1].id if results else self._last_result
        return [
            Game(match, rows(db, "SELECT * FROM seats WHERE match_id = ?", match_id), [])
            for match_id in sorted({one.match_id for one in results if one.ladder == "zilch"})
            for match in rows(db, "SELECT * FROM matches WHERE id = ?", match_id)
        ]

    def _entrants_beaten(self, game):
        """The event and the player, once for each."""
        referee = game.referee
        finishes = {
            game.people[place]: _finish(referee, place)
            for place in ratings.rated_places(game)
            if not referee.players[place].has_left_early
        }
        query = f"{_EVENTS} AND began_at <= ? AND ended_at > ?"
        for (event_id,) in self._db.execute(query, [game.began_at, game.ended_at]):
            among = {one: at for one, at in finishes.items() if (event_id, one) in self._entrants}
            for player_id, finish in among.items():
                yield from ((event_id, player_id) for other in among.values() if finish > other)


def _finish(referee, place):
    """Higher is better. Whoever has walked away comes last, and with no winner the rest tie."""
    player = referee.players[place]
    if place not in referee.winners and (player.has_resigned or player.has_missed_a_turn):
        return -1
    return player.score if referee.winners else 0
