"""The referees of Zilch: at a table, and by post."""

import json
from dataclasses import dataclass

from tests.faults.auditors import moves
from tests.faults.auditors.moves import require
from tests.faults.auditors.zilch_turn import Turn

TURNS_A_VISIT = 5
TURNS_TO_COUNT = 3


@dataclass
class Player:
    is_person: bool
    score: int = 0
    is_on_board: bool = False
    zilches: int = 0
    turns: int = 0
    timeouts: int = 0
    is_standing: bool = False
    is_dropped: bool = False
    sits_on_return: bool = False
    has_missed_a_turn: bool = False
    has_resigned: bool = False
    has_resigned_early: bool = False

    @property
    def has_left_early(self):
        return self.has_resigned_early or (self.has_missed_a_turn and self.turns < TURNS_TO_COUNT)


class ZilchReferee:
    """The dice and the scores. A subclass says whose turn is next, and when the game ends."""

    fed = won = by_the_door = ()

    def __init__(self, are_people, first, target, entry):
        self.players = {place: Player(is_person) for place, is_person in are_people.items()}
        self.place, self.turn, self.turns = first, Turn(), 0
        self.winners = None
        self._target, self._entry = target, entry
        self._in_turn = {
            moves.SELECT: lambda move: self.turn.select(move.positions),
            moves.ROLL: self._roll,
            moves.BANK: self._stop,
        }
        self._at_any_time = {moves.RESIGN: self._resign}

    @property
    def is_over(self):
        return self.winners is not None

    @property
    def scores(self):
        return {place: player.score for place, player in self.players.items()}

    def position(self):
        turn = (self.place, self.turn.dice, self.turn.selected, self.turn.points)
        tallies = [(one.score, one.is_on_board, one.zilches) for one in self.players.values()]
        return tallies, None if self.is_over else turn

    @staticmethod
    def position_in(state):
        tallies, place, _, _, _, (dice, selected, _, points, _), _, _, winners, *_ = json.loads(
            state
        )
        turn = (place, "".join(map(str, dice)), "".join(map(str, selected)), points)
        return [tuple(tally[1:4]) for tally in tallies], turn if winners is None else None

    def follow(self, move):
        require(not self.is_over, "after its end")
        require(move.place in self._contenders(), "from nobody who is playing")
        if move.letter in self._at_any_time:
            self._at_any_time[move.letter](move.place, self.players[move.place])
        else:
            require(move.letter in self._in_turn, "which is no move")
            require(move.place == self.place, f"out of turn, after {self.turns} turns")
            self._in_turn[move.letter](move)

    def _roll(self, move):
        player = self.players[self.place]
        player.timeouts = 0
        if not self.turn.roll(move.dice):
            player.zilches = (player.zilches + 1) % 3
            player.score *= bool(player.zilches)
            self._end_turn()

    def _stop(self, _):
        total = self.turn.points + self.turn.keep()
        require(self._may_bank(total), "under the entry")
        self.players[self.place].timeouts = 0
        self._bank(total)
        self._end_turn()

    def _may_bank(self, total):
        return self.players[self.place].is_on_board or total >= self._entry

    def _bank(self, total):
        player = self.players[self.place]
        player.score, player.is_on_board, player.zilches = player.score + total, True, 0

    def _resign(self, place, player):
        player.has_resigned_early = any(one.turns < TURNS_TO_COUNT for one in self._people())
        player.has_resigned = True
        self._step_away(place)

    def _step_away(self, place):
        if place == self.place:
            self._end_turn()
        else:
            self._end_if_deserted()

    def _end_turn(self):
        self.players[self.place].turns += bool(self.turn.dice)
        self.turn, self.turns = Turn(), self.turns + 1
        self._end_if_deserted()
        if not self.is_over:
            self._pass_the_dice()

    def _end_if_deserted(self):
        if len(self._contenders()) == 1:
            self._crown()

    def _pass_the_dice(self):
        raise NotImplementedError

    def _crown(self):
        scores = {place: self.players[place].score for place in self._contenders()}
        self.winners = [place for place in scores if scores[place] == max(scores.values())]

    def _contenders(self):
        return [place for place, player in self.players.items() if not player.has_resigned]

    def _people(self):
        return [one for one in self.players.values() if one.is_person and not one.has_resigned]


class PostReferee(ZilchReferee):
    """Visits go A, B, B, A. For one who is late the door keeps the most, and banks when it may."""

    def __init__(self, target, entry):
        super().__init__({0: True, 1: True}, 0, target, entry)
        self._in_turn[moves.STAND_IN] = self._stand_in
        self.is_standing_in, self.were_late = False, set()
        self.by_the_door, self._lasting = set(), 0  # Among its moves, other than selections.

    def follow(self, move):
        if self.is_standing_in:
            require(move.letter in (moves.SELECT, moves.ROLL, moves.BANK), "amid the door's moves")
            if move.letter != moves.SELECT:
                self._require_safest(move)
                self.by_the_door.add(self._lasting)
        elif move.letter in (moves.ROLL, moves.BANK):
            self.were_late.discard(move.place)
        elif move.word.endswith(moves.LOSE_ON_TIME):
            require(move.place in self.were_late, "for somebody who was late only once")
        self._lasting += move.letter != moves.SELECT
        super().follow(move)

    def _require_safest(self, move):
        if self.turn.dice:
            total = self.turn.points + self.turn.keep()
            require(total == self.turn.best_total(), "from the door, without the most points")
            require(self._may_bank(total) == (move.letter == moves.BANK), "from the door, rashly")

    def _stand_in(self, move):
        require(move.place not in self.were_late, "for somebody who is late again")
        self.were_late.add(move.place)
        self.is_standing_in = True

    def _pass_the_dice(self):
        place = (self.turns // TURNS_A_VISIT + 1) // 2 % 2
        self.is_standing_in &= place == self.place
        self.place = place
        if self.turns % (2 * TURNS_A_VISIT) == 0 and max(self.scores.values()) >= self._target:
            self._crown()


class TableReferee(ZilchReferee):
    def __init__(self, *terms):
        super().__init__(*terms)
        self._last_turns = None  # In the final round, who has one to come.
        self._in_turn |= {moves.TIME_OUT: self._time_out, moves.ABANDON: self._abandon}
        self._at_any_time |= {
            moves.STAND: self._stand,
            moves.SIT: self._sit,
            moves.HANG_UP: self._hang_up,
            moves.CALL_BACK: self._call_back,
        }

    def _bank(self, total):
        super()._bank(total)
        if self._last_turns is None and self.players[self.place].score >= self._target:
            self._last_turns = set(self.players)

    def _stand(self, place, player):
        require(not player.is_standing, "from somebody who is standing")
        player.is_standing = True
        self._step_away(place)

    def _sit(self, _, player):
        require(player.is_standing, "from somebody who is sitting")
        player.is_standing, player.sits_on_return, player.timeouts = False, False, 0

    def _hang_up(self, _, player):
        require(not player.is_dropped, "from somebody who has hung up")
        player.is_dropped = True

    def _call_back(self, place, player):
        require(player.is_dropped, "from somebody who is on")
        player.is_dropped = False
        if player.sits_on_return:
            self._sit(place, player)

    def _time_out(self, _):
        player = self.players[self.place]
        require(player.is_person, "against a computer")
        if self.turn.dice and self._may_bank(self.turn.best_total()):
            self._bank(self.turn.best_total())
        player.timeouts += 1
        player.is_standing = player.is_dropped or player.timeouts >= 2
        if player.is_dropped:
            player.sits_on_return = player.has_missed_a_turn = True
        self._end_turn()

    def _abandon(self, _):
        for player in self._people():
            require(player.is_dropped or player.is_standing, "while somebody is at the table")
            player.sits_on_return |= not player.is_standing
            player.is_standing = True
        if self.players[self.place].is_person:
            self._end_turn()
        else:
            self._end_if_deserted()

    def _end_if_deserted(self):
        left, is_final_round = self._contenders(), self._last_turns is not None
        if len(left) == 1:
            last = self.players[left[0]]
            has_walked_out = last.is_dropped and last.has_missed_a_turn and not is_final_round
            self.winners = [] if has_walked_out else left
        elif not self._people() or (
            not is_final_round and all(one.is_standing for one in self._people())
        ):
            self.winners = []

    def _pass_the_dice(self):
        to_come = set(self.players) if self._last_turns is None else self._last_turns
        if self._last_turns is not None:
            to_come.discard(self.place)
        for place in sorted(self._contenders(), key=lambda place: (place <= self.place, place)):
            player = self.players[place]
            if place in to_come:
                player.has_missed_a_turn = player.is_standing
                if not player.is_standing:
                    self.place = place
                    return
                to_come.discard(place)
        self._crown()
