"""Holding each of the sysop's changes to the record to the books of just before and just after.

Only what must not change, and who holds what, is judged here. The tables are left to the auditors
of the stored record, who work them out afresh.
"""

from collections import Counter

from tests.faults.auditors import standings
from tests.faults.auditors.books import differences


class UpkeepAudit:
    def __init__(self, before, after):
        self._before, self._after = before, after
        self.problems, self.figures = [], Counter()

    def ban(self, player_id):
        self._require_only([player_id], statuses={player_id: (1, 0, None)})

    def unban(self, player_id):
        self._require_only([], statuses={player_id: (0, 0, None)})

    def forget(self, player_id):
        theirs = self._ways_in_of(player_id)
        self._require_only([player_id], statuses=dict.fromkeys(theirs, (0, 1, None)))

    def strike(self, ladder, player_id, season):
        struck = standings.counted_on(ladder, self._before)[season, player_id]
        if ladder == "groan":
            struck = sorted(struck, key=lambda result: -result.score)[:1]
        self._require_only([], struck={result.id for result in struck})
        self.figures["results struck"] += len(struck)

    def void(self, match_ids, to_void):
        self._require_only([], voided=dict.fromkeys(match_ids, to_void))

    def merge(self, old, kept):
        statuses = dict.fromkeys(self._ways_in_of(old), (0, 1, kept))
        statuses[kept] = (int(bool({old, kept} & self._before.banned)), 0, None)
        self._require_only([old, kept], statuses=statuses, heirs={old: kept})

    def _ways_in_of(self, player_id):
        rows = self._before.players.values()
        return [one.id for one in rows if player_id in (one.id, one.merged_into)]

    def _require_only(self, concerned, statuses=(), struck=(), voided=(), heirs=None):
        before, after, heirs = self._before, self._after, heirs or {}
        self._require("players", _statuses(after), _statuses(before) | dict(statuses))
        self._require("ledger entries", _ledger(after), _ledger(before))
        if not heirs:  # Or one may have become a second go as well.
            self._require(
                "struck results", _struck(after), _struck(before) | dict.fromkeys(struck, 1)
            )
        voids = {one: True for one, is_void in (_voids(before) | dict(voided)).items() if is_void}
        self._require("void games", _voids(after), voids)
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
        is_set_aside = any(one.set_aside == "own opponent" for one in was.results)
        if not is_set_aside:
            self._require(f"game {was.id}'s seats", _holders(game), owed)

    def _require(self, what, stored, owed):
        self.problems += [f"Upkeep: of {what}, {one}" for one in differences(stored, owed)]


def _holders(game):
    return {place: seat.player_id for place, seat in game.seats.items()}


def _statuses(books):
    return {one.id: (one.is_banned, one.is_gone, one.merged_into) for one in books.players.values()}


def _ledger(books):
    return {one.id: (one.points, one.player_id) for one in books.ledger}


def _struck(books):
    return {result.id: 1 for result in books.results if result.set_aside == "struck"}


def _voids(books):
    return {game.id: True for game in books.games.values() if game.voided_at}
