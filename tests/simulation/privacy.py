"""An auditor of what callers are shown: nothing of a private match, unless they have a seat at it.

It looks after every commit, and keeps its own history of who sat where. One commit may hold several
versions of a match, so what falls between two looks is given the benefit of both.
"""

import re
from collections import defaultdict
from typing import NamedTuple

SAID_AT = re.compile(r"at game (\d+)")  # Callers say so in every remark.


class Company(NamedTuple):
    version: int
    is_private: bool
    seated: frozenset


class PrivacyAuditor:
    def __init__(self, machine, db):
        self._machine, self._db = machine, db
        self._history = defaultdict(list)  # By match.
        self._previous = {}  # By rematch, the match that it follows.
        self._open = set()
        self._said_in_private = {}  # By remark, the match.
        self._last_match, [self._last_remark] = 0, db.execute(_NEWEST).fetchone()

    def look(self):
        before = {one: self._history[one][-1] for one in self._open}
        watched = ", ".join(map(str, self._open))
        self._open = set()
        for (
            match_id,
            version,
            is_private,
            phase,
            previous_id,
            is_lapsed,
            seated,
        ) in self._db.execute(f"{_MATCHES} WHERE id > ? OR id IN ({watched})", [self._last_match]):
            company = Company(
                version, is_private, frozenset(map(int, filter(None, seated.split(","))))
            )
            self._history[match_id] += [company] * (company not in self._history[match_id][-1:])
            self._previous[match_id] = previous_id
            self._last_match = max(self._last_match, match_id)
            if phase != "over" or is_lapsed:
                self._open.add(match_id)
        self._last_remark = min(self._last_remark, self._db.execute(_NEWEST).fetchone()[0])
        query = "SELECT id, words FROM remarks WHERE id > ? AND room > 0"
        for serial, words in self._db.execute(query, [self._last_remark]):
            self._last_remark = serial
            match_id = int(SAID_AT.search(words)[1])
            now = self._history[match_id][-1:]
            if now and now[0].is_private and before.get(match_id, now[0]).is_private:
                self._said_in_private[words] = match_id

    def note_shown(self, player_id, match, remarks):
        """A match with no seats shows nothing."""
        if match.seats and (around := self._around(match)):
            self._machine.figures["private tables shown"] += around[0].is_private
            if all(one.is_private and player_id not in one.seated for one in around):
                self._machine.object(
                    f"Privacy: player {player_id} was shown private game {match.id}"
                )
        for words in remarks:
            if match_id := self._said_in_private.get(words):
                self._machine.figures["private remarks shown"] += 1
                if not self._has_sat(player_id, match_id):
                    self._machine.object(f"Privacy: player {player_id} heard {words!r}")

    def _around(self, match):
        """A merge moves a seat with no new version, so one version may have several companies."""
        history = self._history[match.id]
        same = [one for one in history if one.version == match.version]
        earlier = [one for one in history if one.version < match.version]
        later = [one for one in history if one.version > match.version]
        return same or (earlier[-1:] + later[:1] if later else history[-1:])

    def _has_sat(self, player_id, match_id):
        """There, or at a rematch, to which the talk moves on."""
        rematches = [one for one, previous in self._previous.items() if previous == match_id]
        return any(player_id in one.seated for one in self._history[match_id]) or any(
            self._has_sat(player_id, rematch) for rematch in rematches
        )


_MATCHES = """
    SELECT id, version, is_private OR pace = 'by post', phase, previous_id, lapsed_at,
        coalesce((SELECT group_concat(player_id) FROM seats WHERE match_id = id), '')
    FROM matches
"""
_NEWEST = "SELECT coalesce(max(id), 0) FROM remarks"
