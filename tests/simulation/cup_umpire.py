"""An auditor who looks at each Cup game as it is made, for who was paired and who begins."""

from tests.faults.auditors.books import rows

_GAMES = """
    SELECT id, first.player_id AS first, second.player_id AS second, phase, season_id, voided_at,
        (SELECT contest_id FROM results WHERE match_id = matches.id) AS ended_in
    FROM matches JOIN seats AS first ON (first.match_id, first.place) = (id, 0)
    JOIN seats AS second ON (second.match_id, second.place) = (id, 1) WHERE pace = 'cup' ORDER BY id
"""


class CupUmpire:
    def __init__(self, machine, db):
        self._machine, self._db = machine, db
        self._latest = self._newest()
        self._members, self._blocks = self._who_may_meet()

    def _newest(self):
        return self._db.execute("SELECT max(id) FROM matches WHERE pace = 'cup'").fetchone()[0] or 0

    def _who_may_meet(self):
        members = self._db.execute("SELECT player_id FROM cup_members WHERE lost_match_id IS NULL")
        blocks = self._db.execute("SELECT player_id, blocked_id FROM blocks")
        return {one for (one,) in members}, set(map(frozenset, blocks))

    def look(self):
        """One commit can hold several commands, so what held before it or after it will do."""
        members, blocks = self._who_may_meet()
        if (newest := self._newest()) > self._latest:
            games = rows(self._db, _GAMES)
            for game in (one for one in games if one.id > self._latest):
                earlier = [one for one in games if one.id < game.id and not one.voided_at]
                self._judge(game, earlier, members | self._members, blocks & self._blocks)
            self._latest = newest
        self._members, self._blocks = members, blocks

    def _judge(self, game, earlier, members, blocks):
        self._machine.figures["Cup pairings"] += 1
        pair, playing = {game.first, game.second}, [one for one in earlier if one.phase != "over"]
        met = [
            one
            for one in earlier
            if {one.first, one.second} == pair and one.ended_in in (None, game.season_id)
        ]
        for is_wrong, what in (
            (not pair <= members, "has somebody who is not a member"),
            (pair in blocks, "is between two whom a block keeps apart"),
            (len(met) > 1, "is their third of the season"),
            (any(one.first == game.first for one in met), "is begun by whoever began the last"),
            (
                any(sum(who in (one.first, one.second) for one in playing) > 1 for who in pair),
                "is somebody's third at once",
            ),
        ):
            if is_wrong:
                self._machine.object(f"Cup: game {game.id} {what}")
