"""Holding the stored logs to the callers' diary.

A move that was acknowledged is stored, once, as it was shown. One that was refused is not. One
that was cut off may be either. No other move is stored in a person's name, unless the game had
cause to make it for them, which is for the umpire to judge.
"""

from collections import Counter

from tests.faults.auditors import moves
from tests.faults.auditors.books import grouped

BY_HAND = (moves.ROLL, moves.BANK, moves.STAND, moves.SIT)


class DiaryAudit:
    def __init__(self, entries, books):
        self.problems, self.figures = [], Counter()
        by_match = grouped(
            (one for one in entries if not (one.was_refused or one.was_too_late)), "match_id"
        )
        self.figures["moves refused"] = sum(one.was_refused for one in entries)
        for game in books.games.values():
            self._audit_game(game, by_match.pop(game.id, []))
        for match_id, sent in by_match.items():  # Only a challenge may be void.
            if any(one.log and not one.was_unanswered for one in sent):
                self.problems.append(f"Diary: game {match_id} has vanished")

    def _audit_game(self, game, sent):
        unclaimed = dict(enumerate(game.history))
        cut_off = Counter((one.place, one.letter) for one in sent if not one.log)
        for entry in (one for one in sent if one.log):
            *earlier, shown = moves.lasting(entry.log)
            stored = unclaimed.pop(len(earlier), None)
            is_as_sent = shown.place == entry.place and shown.letter in (entry.letter, moves.RESIGN)
            if stored != (shown, entry.scores) or not is_as_sent:
                self.problems.append(
                    f"Diary: game {game.id} showed {shown.word} and {entry.scores} for "
                    f"{entry.letter} from place {entry.place}, and has {stored}"
                )
        unseen = Counter(
            (move.place, move.letter)
            for at, (move, _) in unclaimed.items()
            if move.place in game.people
            and move.letter in BY_HAND
            and at not in game.referee.by_the_door
        )
        if never_sent := unseen - cut_off:
            self.problems.append(f"Diary: game {game.id} has {dict(never_sent)}, which nobody sent")
        self.figures["moves acknowledged"] += len(sent) - cut_off.total()
        self.figures["moves cut off"] += cut_off.total()
        self.figures["moves cut off, and stored"] += unseen.total()
