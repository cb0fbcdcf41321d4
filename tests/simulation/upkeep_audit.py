"""Holding a merge, a forgetting, a ban or a strike to the books of just before and just after.

Only what must not change, and who holds what, is judged here. The rest is left to the auditors of
the stored record, who are given what they could no longer work out from the games alone.
"""

from collections import Counter

from tests.faults.auditors import contests, ratings, standings
from tests.faults.auditors.books import ALL_TIME, BroughtForward, differences, grouped

LADDERS = {"groan": ("groan",), "zilch": ("zilch", "zilch_solo")}


class UpkeepAudit:
    def __init__(self, before, after, now):
        self._before, self._after = before, after
        self.problems, self.figures = [], Counter()
        self._new_results = after.results[len(before.results) :]
        self._ratings = {
            line: rating
            for line, rating in ratings.stored(before).items()
            if line in standings.counted_on("zilch", after)
        }
        self.brought_forward = BroughtForward(
            now,
            len(before.results) and before.results[-1].id,
            self._ratings,
            contests.points_by_day(before),
            set(before.brought_forward.second_goes),
        )

    def ban(self, player_id):
        self._require_only([player_id], statuses={player_id: (1, 0, None)})

    def unban(self, player_id):
        self._require_only([], statuses={player_id: (0, 0, None)})

    def forget(self, player_id):
        theirs = self._ways_in_of(player_id)
        self._require_only([player_id], statuses=dict.fromkeys(theirs, (1, 1, None)))
        for points in self.brought_forward.points_by_day.values():
            points.pop(player_id, None)

    def strike(self, game, player_id, season):
        struck = [
            result
            for ladder in LADDERS[game]
            for result in standings.counted_on(ladder, self._before)[season, player_id]
        ]
        if game == "groan":
            struck = sorted(struck, key=lambda result: -result.score)[:1]
        self._require_only([player_id], struck={result.id for result in struck})
        self.figures["results struck"] += len(struck)

    def merge(self, old, kept):
        statuses = dict.fromkeys(self._ways_in_of(old), (1, 1, kept))
        statuses[kept] = (int(bool({old, kept} & self._before.banned)), 0, None)
        self._require_only([old, kept], statuses=statuses, heirs={old: kept})
        self._discount_second_goes(old, kept)
        self._choose_ratings(old, kept)
        if not self._new_results:
            owed = _event_points(self._before, {old: kept})
            self._require("points at Zilch events", _event_points(self._after, {}), owed)

    def _ways_in_of(self, player_id):
        rows = self._before.players.values()
        return [one.id for one in rows if player_id in (one.id, one.merged_into)]

    def _require_only(self, concerned, statuses=(), struck=(), heirs=None):
        before, after, heirs = self._before, self._after, heirs or {}
        self._require("players", _statuses(after), _statuses(before) | dict(statuses))
        self._require("ledger entries", _ledger(after, {}), _ledger(before, heirs))
        self._require("struck results", _struck(after), _struck(before) | dict.fromkeys(struck, 1))
        affected = {*concerned, *(result.player_id for result in self._new_results)}
        self._require("others' standings", _lines(after, affected), _lines(before, affected))
        for game in before.games.values():
            self._audit_game(game, after.games.get(game.id), set(concerned), heirs)

    def _audit_game(self, was, game, concerned, heirs):
        holders = _holders(was)
        may_end = was.phase != "over" and concerned.intersection(holders.values())
        if game is None:
            if not (may_end and any(seat.is_pending for seat in was.seats.values())):
                self.problems.append(f"Upkeep: game {was.id} has vanished")
            return
        if game.log != was.log and not may_end:
            self.problems.append(f"Upkeep: game {was.id} has another log")
        self.figures["games resigned by the sysop"] += game.log != was.log
        owed = {
            place: one if heirs.get(one, one) in holders.values() else heirs[one]
            for place, one in holders.items()
        }
        self._require(f"game {was.id}'s seats", _holders(game), owed)

    def _discount_second_goes(self, old, kept):
        """On shared dice, whichever of the two began first is the one that counts."""
        before, forward = self._before, self.brought_forward
        for contest_id, games in contests.games_that_count(before).items():
            theirs = [game for game in games if game.people[0] in (old, kept)]
            late = [game for game in theirs if game.people[0] != theirs[0].people[0]]
            forward.second_goes.update(game.id for game in late)
            self.figures["second goes discounted"] += len(late)
            points = forward.points_by_day.get(contest_id, {})
            if late:
                points.pop(late[0].people[0], None)
            if old in points:
                points[kept] = points.pop(old)

    def _choose_ratings(self, old, kept):
        """The one from more games stands. A game in which both sat is ended before that."""
        rating = ratings.stored(self._before)
        lines = standings.counted_on("zilch", self._before)
        games = Counter({line: len(results) for line, results in lines.items()})
        for result in self._new_results:
            if {old, kept} <= set(_holders(self._before.games[result.match_id]).values()):
                self.brought_forward = self.brought_forward._replace(last_result=result.id)
                if result.rating_change is not None:
                    line = result.season, result.player_id
                    rating[line] = rating.get(line, ratings.NEW_RATING) + result.rating_change
                    games[line] += 1
        for season in {season for season, _ in rating} - {ALL_TIME}:
            if games[season, old] > games[season, kept]:
                rating[season, kept] = rating[season, old]
        counted = standings.counted_on("zilch", self._after)
        self._ratings.update({line: rating[line] for line in rating if line in counted})

    def _require(self, what, stored, owed):
        self.problems += [f"Upkeep: of {what}, {one}" for one in differences(stored, owed)]


def _holders(game):
    return {place: seat.player_id for place, seat in game.seats.items()}


def _statuses(books):
    return {one.id: (one.is_banned, one.is_gone, one.merged_into) for one in books.players.values()}


def _ledger(books, heirs):
    return {one.id: (one.points, heirs.get(one.player_id, one.player_id)) for one in books.ledger}


def _struck(books):
    return {result.id: 1 for result in books.results if result.is_struck}


def _lines(books, but_for):
    rows = (row for rows in books.standings.values() for row in rows)
    return dict(
        grouped((row for row in rows if row.player_id not in but_for), "ladder", "player_id")
    )


def _event_points(books, heirs):
    points = Counter()
    for row in books.standings["contest"]:
        if not books.contests[row.season].games:
            points[row.season, heirs.get(row.player_id, row.player_id)] += row.score
    return points
