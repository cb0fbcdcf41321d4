"""The paces of a match, other than a game for one: at a table, by post, and in a contest."""

import hmac

from door.matches import notation, topics
from door.matches.match import Deadline, Match, Pace, Phase
from door.matches.summaries import PAUSE_SECONDS
from door.matches.topics import INVITATION_TOPIC, LOBBY_TOPIC, Summons
from door.players import presence
from door.rules.absence import TIME_OUT
from door.rules.dice import Dice, faces_of
from door.rules.game import Action, Decision
from door.scores import calendar, news
from door.store.transaction import Transaction

COMPUTER_SECONDS = 0.9
BETWEEN_TURNS_SECONDS = 1.8  # Long enough to take in how the last turn ended.
HURRIED_COMPUTER_SECONDS = 0.1
SEAT_KEPT_SECONDS = 60  # At a waiting table, for one whose line has dropped.
CHALLENGE_SECONDS = 7 * calendar.DAY_SECONDS


class Live(Pace):
    """`seconds` are for each decision, when two or more people play."""

    name = "live"
    has_table = True

    def fresh_deadline(self, tx: Transaction, match: Match) -> Deadline | None:
        decision = match.decision
        if decision is None:
            is_seat_kept = match.phase is Phase.WAITING and _dropped(match)
            return (
                Deadline(tx.now + SEAT_KEPT_SECONDS, is_by_calendar=True) if is_seat_kept else None
            )
        if match.seats[decision.place].computer and match.table and not decision.is_paused:
            seconds = COMPUTER_SECONDS if decision.roll else BETWEEN_TURNS_SECONDS
            return Deadline(
                tx.monotonic + (HURRIED_COMPUTER_SECONDS if match.is_hurried else seconds)
            )
        if not match.has_clock:
            return None
        if decision.is_paused:
            return Deadline(tx.now + PAUSE_SECONDS, is_by_calendar=True)
        return Deadline(tx.monotonic + self.seconds)

    def restarts_clock(self, before: Match, after: Match) -> bool:
        was, now = before.decision, after.decision
        if was is None or now is None:
            return was != now or _dropped(before) != _dropped(after)
        if after.seats[now.place].computer and after.log != before.log:
            return True  # Even its selecting is paced, so that people can follow it.
        return (was, before.has_clock, before.is_hurried, before.table) != (
            (now, after.has_clock, after.is_hurried, after.table)
        )

    def when_late(self) -> Action:
        return TIME_OUT

    def misses_the_end(self, tx: Transaction, match: Match, place: int) -> bool:
        return match.seats[place].is_dropped and not match.seats[place].has_resigned

    def tell(self, tx: Transaction, before: Match, after: Match) -> None:
        if _as_listed(after) != _as_listed(before):
            tx.broadcast(LOBBY_TOPIC)
        if _wants_players(after) != _wants_players(before):
            opener = after.seats[after.opener].name if _wants_players(after) else ""
            tx.broadcast(INVITATION_TOPIC, (after.id, opener, after.game.title))


class ByPost(Pace):
    """`seconds` are for a player's whole go, and run while they are away."""

    name = "by post"

    def fresh_deadline(self, tx: Transaction, match: Match) -> Deadline | None:
        if match.decision is None:
            return None
        wait = calendar.begin_wait(tx, CHALLENGE_SECONDS if match.is_unanswered else self.seconds)
        return Deadline(calendar.due(tx, wait), True, wait)

    def restarts_clock(self, before: Match, after: Match) -> bool:
        was, now = before.decision, after.decision
        if was is None or now is None:
            return was != now
        return not after.is_unanswered and (before.is_unanswered or was.place != now.place)

    def misses_the_end(self, tx: Transaction, match: Match, place: int) -> bool:
        is_on = presence.is_on(tx, match.seats[place].player_id or 0)
        return place != notation.last_mover(match.log) or not is_on

    def tell(self, tx: Transaction, before: Match, after: Match) -> None:
        was, now = before.decision, after.decision
        if was and now and was.place != now.place and not after.is_unanswered:
            player_id, other = after.seats[now.place].player_id or 0, after.seats[was.place].name
            topics.summon(tx, player_id, Summons.YOUR_VISIT, other, after.game.title)
        elif (was is None) != (now is None):
            for seat in after.seats.values():
                tx.broadcast(news.player_topic(seat.player_id or 0))


class InContest(Pace):
    """One player, on dice that are the same for every entrant, until the contest ends."""

    name = "contest"

    def fresh_deadline(self, tx: Transaction, match: Match) -> Deadline | None:
        return Deadline(self.contest.ends_at, True) if self.contest and match.decision else None

    def chance(self, tx: Transaction, match: Match) -> tuple[Dice, int]:
        decision = match.decision
        assert self.contest and self.game_number and decision
        secret = tx.value("SELECT secret FROM contests WHERE id = ?", self.contest.id)
        return shared_dice(secret, self.game_number, decision), self.contest.jackpot


BY_NAME = {pace.name: pace for pace in (Pace, Live, ByPost, InContest)}


def shared_dice(secret: bytes, game_number: int, decision: Decision) -> Dice:
    """Roll k of turn t is the same, whatever was chosen before."""
    label = f"{game_number}:{decision.turn}:{decision.roll}".encode()
    drawn = int.from_bytes(hmac.digest(secret, label, "sha256"))
    return lambda count, sides: faces_of(drawn, count, sides)


def _dropped(match: Match) -> set[int]:
    return {place for place, seat in match.seats.items() if seat.is_dropped}


def _wants_players(match: Match) -> bool:
    is_open = bool(match.table) and match.phase is Phase.WAITING and not match.is_private
    return is_open and match.is_attended


def _as_listed(match: Match) -> object:
    names = [seat.name for seat in match.seats.values() if not seat.has_resigned]
    return match.table and (match.table, match.phase, match.is_private, names)
