"""Holding a Groan player's diary, and the Jackpot, to the rules.

A diary lists keys sent, sights seen and calls made. A key that was sent as the line dropped may
or may not have counted, and the next call shows which. If it ended the game its dice are never
seen, so every ending that it could have had is carried along until the player's card decides.
"""

from typing import NamedTuple

from tests.faults.auditors import groan

TURNS = 5
SEED = 100


class Sight(NamedTuple):
    faces: tuple[str, ...]
    current: int
    saved: int
    turns: int


class Card(NamedTuple):
    games: int
    best: int
    fed: int


CALLED_BACK = "called back"
AT_THE_MENU = Sight(("no game",), 0, 0, 0)
NEW_GAME = Sight((), 0, 0, TURNS)
THREE_JACKPOTS = ("JACKPOT",) * 3
ENDING_ROLLS = (("GROAN", "1", "1"), ("GROAN",) * 3)  # Two GROANs end a game as one does.


class GroanAudit:
    def __init__(self, player):
        self.problems = []
        self.wins = []
        self.moves = self.moves_cut_off = self.moves_stored_unseen = 0
        self._name = player.name
        self._cards = {Card(0, 0, 0)}
        self._read(player.diary)
        if player.card not in self._cards:
            self.problems.append(f"Groan: {self._name} has {player.card}, not any of {self._cards}")

    def _read(self, diary):
        before, key, was_cut_off = AT_THE_MENU, None, False
        for entry in diary:
            if entry == CALLED_BACK:
                was_cut_off = True
            elif isinstance(entry, str):
                key = entry
            else:
                is_unchanged = entry == (before if before.turns else AT_THE_MENU)
                self.moves_cut_off += bool(key and was_cut_off)
                if not (was_cut_off and is_unchanged):
                    self._follow(before, key, entry)
                    self.moves_stored_unseen += was_cut_off
                before, key, was_cut_off = entry, None, False

    def _follow(self, before, key, seen):
        self.moves += 1
        if key == "G":
            allowed = [(NEW_GAME, 0)]
        elif key == "S":
            allowed = [(Sight((), 0, before.saved + before.current, before.turns - 1), 0)]
        elif key and seen.faces == THREE_JACKPOTS:
            self.wins.append(seen.current - before.current)  # `audit_jackpot` judges how much.
            allowed = [(before._replace(faces=seen.faces, current=seen.current), 0)]
        elif key:
            rolls = ENDING_ROLLS if seen == AT_THE_MENU else [seen.faces]
            allowed = [_roll(before, faces) for faces in rolls]
        else:
            allowed = []
        outcomes = [
            (sight, fed)
            for sight, fed in allowed
            if sight == seen or (seen == AT_THE_MENU and not sight.turns)
        ]
        if not outcomes:
            self.problems.append(f"Groan: {self._name} had {before}, sent {key} and saw {seen}")
            return
        self._cards = {_add(card, *outcome) for card in self._cards for outcome in outcomes}


def audit_jackpot(pot, fed, wins):
    owed = SEED * (1 + len(wins)) + fed - sum(wins)
    return [] if pot == owed else [f"Jackpot: it shows {pot}, and the moves make it {owed}"]


def _roll(before, faces):
    """What is seen next, and how much feeds the pot."""
    dice = "".join({"GROAN": groan.GROAN, "JACKPOT": groan.JACKPOT}.get(one, one) for one in faces)
    *after, fed = groan.after_roll(dice, before.current, before.saved, before.turns)
    return Sight(faces, *after), fed


def _add(card, sight, fed):
    if sight.turns:
        return card._replace(fed=card.fed + fed)
    return Card(card.games + 1, max(card.best, sight.saved), card.fed + fed)
