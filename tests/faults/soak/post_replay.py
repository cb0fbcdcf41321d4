"""A game by post, played through from its log: how it stands, and what each player was told."""

import re
from typing import NamedTuple

from tests.faults.soak.zilch_audit import KEEPS, TARGET, legal_keeps

ENTRY = 500
TURNS_A_VISIT = 5


class Entry(NamedTuple):
    key: str
    scores: tuple[int, ...] = ()  # On show when it was sent.
    told: str | None = ""  # None if the line dropped first.


class AgainstTheRules(Exception):
    pass


class Replay:
    def __init__(self):
        self.entries = ([], [])
        self.turns = 0  # That are finished.
        self._scores, self._zilches, self._is_on_board = [0, 0], [0, 0], [False, False]
        self._dice, self._selected, self._points = "", "", 0

    @property
    def is_over(self):
        return self.turns % (2 * TURNS_A_VISIT) == 0 and max(self._scores) >= TARGET

    @property
    def _place(self):
        return self.turns // TURNS_A_VISIT % 2

    def state(self):
        turn = None if self.is_over else (self._place, self._dice, self._selected, self._points)
        return self._scores, self._is_on_board, self._zilches, turn

    def results(self, names):
        best, scores = max(self._scores), zip(names, self._scores, strict=True)
        return sorted((name, score, score == best) for name, score in scores if self.is_over)

    def follow(self, word):
        parts = re.fullmatch(r"(1?)([krs]):?(\d*)[!?]?", word)
        _require(parts, "which no player sends")
        _require(not self.is_over, "after its end")
        place, scores = self._place, tuple(self._scores)
        _require(int(parts[1] or 0) == place, f"out of turn, after {self.turns} turns")
        key, act = {"k": ("A", self._select), "r": ("R", self._roll), "s": ("S", self._stop)}[
            parts[2]
        ]
        self.entries[place].append(Entry(key, scores, act(parts[3])))

    def _select(self, positions):
        _require(all(int(at) < len(self._dice) for at in positions), "with no such die")
        self._selected = positions
        return f"Selected {self._keep()}"

    def _roll(self, dice):
        kept = self._keep() if self._dice else 0
        _require(len(dice) == (len(self._dice) - len(self._selected) or 6), "with the wrong dice")
        place, total, faces = self._place, self._points + kept, " ".join(dice)
        if legal_keeps(faces):
            self._dice, self._selected, self._points = dice, "", total
            return f"kept {kept} and rolled {faces}" if kept else f"rolled {faces}"
        self._end_turn()
        self._zilches[place] = (self._zilches[place] + 1) % 3
        if self._zilches[place]:
            return f"rolled {faces} - ZILCH! {total} lost"
        self._scores[place] = 0
        return f"rolled {faces} - a third ZILCH! Back to zero"

    def _stop(self, _):
        place, total = self._place, self._points + self._keep()
        _require(self._is_on_board[place] or total >= ENTRY, "under the entry")
        self._scores[place] += total
        self._zilches[place], self._is_on_board[place] = 0, True
        self._end_turn()
        return f"banked {total}"

    def _keep(self):
        points = KEEPS.get("".join(sorted(self._dice[int(at)] for at in self._selected)))
        _require(points, "with a keep that does not score")
        return points

    def _end_turn(self):
        self.turns += 1
        self._dice, self._selected, self._points = "", "", 0


def _require(condition, otherwise):
    if not condition:
        raise AgainstTheRules(otherwise)
