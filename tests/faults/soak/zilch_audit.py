"""Holding a Zilch player's diary to the rules.

The diary is the paper from their calls, with <R> or <S> where they rolled or stopped. Within a
call, every seat's score must follow from the dice. Between calls the others play on unseen, but
the player's own seat must be as they left it, or one move on if they had just sent one.
"""

import re
from typing import NamedTuple

from tests.faults.auditors.zilch_turn import legal_keeps

TARGET, ENTRY = 2000, 500
# Away for this long, a player may have been taken for gone, and the game finished without them.
MISSED_SECONDS = 7

_SCORE = r"[A-Za-z ]+ \d+(?: \([^)]*\))?"
_DICE = r"(\d(?: \d)*)"


class Seat(NamedTuple):
    score: int
    zilches: int
    points: int | None = 0  # Of the turn so far. None when its start was not seen.
    dice: str = ""


class ZilchAudit:
    def __init__(self, player):
        self.problems = []
        self.moves = self.games = self.returns = 0
        self._me = player.name
        self._seats = {}  # Empty until a call has shown the scores.
        self._left = None  # The player's own seat, as their last call ended.
        self._unanswered = ""
        self._may_be_over = False
        readers = {
            r"<away (\d+)>": self._call_back,
            r"<([RS])>": self._send,
            rf"Scores: ({_SCORE}(?:; {_SCORE})*)"
            r"(?: Your turn[^\[<]* Dice: (\[[^A-Z]*)(?:Selected (\d+))?[^<]*?Turn total (\d+))?": (
                self._see_scores
            ),
            rf"(\w+) rolled {_DICE} - ZILCH! (\d+) lost": self._zilch,
            rf"(\w+) rolled {_DICE} - a third ZILCH": self._third_zilch,
            rf"(\w+)(?: kept (\d+) and)? rolled {_DICE}": self._roll,
            r"(\w+) banked (\d+)": self._bank,
            r"(?:GAME OVER|YOU WIN!) (?:[A-Za-z ]+ wins with (\d+))?": self._finish,
            r"Hall of Fame|Open a table": self._lose_seat,
            r"[Ff]inal round": self._see_final_round,
        }
        for found in re.finditer("|".join(readers), " ".join(player.diary.split())):
            self._passage = found[0]
            pattern = next(pattern for pattern in readers if re.fullmatch(pattern, found[0]))
            readers[pattern](*re.fullmatch(pattern, found[0]).groups())

    def _require(self, condition, known):
        if not condition:
            self.problems.append(f"Zilch: {self._me} knew {known} and saw {self._passage!r}")

    def _call_back(self, seconds_away):
        self._left, self._seats = self._seats.get(self._me, self._left), {}
        self._may_be_over |= int(seconds_away) >= MISSED_SECONDS

    def _send(self, key):
        self._unanswered = key

    def _see_final_round(self):
        self._may_be_over = True

    def _see_scores(self, scores, dice, selected, total):
        shown = {
            name: Seat(int(score), int(zilches or 0), None)
            for name, score, zilches in re.findall(
                r"(\w+) (\d+)(?: \((?:[^)\d]*(\d) Zilch)?[^)]*\))?", scores
            )
        }
        if self._seats:
            self._require(_standings(shown) == _standings(self._seats), self._seats)
            return
        mine = shown[self._me]._replace(
            points=int(total or 0) - int(selected or 0),
            dice=" ".join(re.findall(r"\] (\d)", dice or "")),
        )
        if self._left:
            self.returns += 1
            self._require(_can_follow(self._left, self._unanswered, mine), self._left)
        self._seats, self._left, self._unanswered = shown | {self._me: mine}, None, ""

    def _roll(self, name, kept, dice):
        if seat := self._mover(name):
            if not kept:
                self._require(not seat.dice and len(dice.split()) == 6, seat)
                points = 0
            elif seat.points is None:
                points = None
            else:
                self._require((int(kept), len(dice.split())) in legal_keeps(seat.dice), seat)
                points = seat.points + int(kept)
            self._require(legal_keeps(dice), seat)
            self._seats[name] = seat._replace(points=points, dice=dice)

    def _bank(self, name, points):
        if seat := self._mover(name):
            self._require(_can_total(seat, int(points)), seat)
            self._seats[name] = Seat(seat.score + int(points), 0)

    def _zilch(self, name, dice, lost):
        if seat := self._mover(name):
            self._require(not legal_keeps(dice) and _can_total(seat, int(lost)), seat)
            self._seats[name] = Seat(seat.score, seat.zilches + 1)

    def _third_zilch(self, name, dice):
        if seat := self._mover(name):
            self._require(not legal_keeps(dice) and seat.zilches == 2, seat)
            self._seats[name] = Seat(0, 0)

    def _mover(self, name):
        """Nobody, for the moves that a call recaps before it shows the scores."""
        if self._seats:
            self.moves += 1
            self._unanswered = "" if name == self._me else self._unanswered
        return self._seats.get(name)

    def _finish(self, winning_score):
        if self._seats:
            self.games += 1
            best = max(seat.score for seat in self._seats.values())
            self._require(self._may_be_over and int(winning_score or best) == best, self._seats)
        self._lose_seat()

    def _lose_seat(self):
        if left := self._left:
            has_closed = self._unanswered == "S" and left.score + _best_total(left) >= TARGET
            self._require(self._may_be_over or has_closed, left)
        self._seats, self._left, self._unanswered, self._may_be_over = {}, None, "", False


def _can_total(seat, total):
    return seat.points is None or total - seat.points in (
        keep for keep, _ in legal_keeps(seat.dice)
    )


def _best_total(seat):
    return seat.points + max((keep for keep, _ in legal_keeps(seat.dice)), default=0)


def _can_follow(before, key, after):
    """The player always takes the best keep."""
    if after == before:
        return True
    if key == "S":
        return after == Seat(before.score + _best_total(before), 0)
    zilched = Seat(before.score, before.zilches + 1) if before.zilches < 2 else Seat(0, 0)
    rolled = before._replace(points=_best_total(before), dice=after.dice)
    return key == "R" and after in (zilched, rolled)


def _standings(seats):
    return {name: (seat.score, seat.zilches) for name, seat in seats.items()}
