"""Every move that the callers sent, and what they were told of it."""

from dataclasses import dataclass

from door.errors import Refusal
from door.matches import play
from door.rules.game import Illegal
from tests.faults.auditors import moves

LETTERS = {"roll": "r", "save": "s", "stop": "s", "stand": "u", "sit": "d", "resign": "Q"}


@dataclass
class Entry:
    match_id: int
    place: int
    letter: str
    was_refused: bool = False
    log: str | None = None  # This and the next two are as they were shown.
    scores: dict | None = None
    was_unanswered: bool = False
    was_too_late: bool = False  # The clock ended the game, which a better clock may undo.


class Diary:
    def __init__(self, machine):
        self._machine = machine
        self.entries = []
        self.resignations = set()  # That were sent, by match and place.

    async def act(self, call, match, action):
        entry = Entry(match.id, match.place_of(call.player.id), LETTERS.get(action.verb))
        if entry.letter:
            self.entries.append(entry)
        if entry.letter == moves.RESIGN:
            self.resignations.add((entry.match_id, entry.place))
        try:
            match = await call.store.write(play.act, match.id, call.player.id, action)
        except (Refusal, Illegal) as refusal:
            entry.was_refused = True
            self._machine.tell(f"{call.player.name} is refused, in game {match.id}: {refusal}")
            raise
        entry.log, entry.scores, entry.was_unanswered = (
            match.log,
            match.points(),
            match.is_unanswered,
        )
        contest = match.pace.contest
        entry.was_too_late = (
            bool(contest)
            and moves.lasting(match.log)[-1].letter == moves.RESIGN
            and match.ended_at == contest.ends_at - 1
        )
        self._machine.tell(f"{call.player.name} plays {match.log.split()[-1]} in game {match.id}")
        return match
