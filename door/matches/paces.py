"""The paces of a match, other than a game for one: at a table, by post, and in contests."""

from door.matches import topics
from door.matches.match import Deadline, Match, Pace, Phase
from door.matches.summaries import PAUSE_SECONDS
from door.matches.topics import INVITATION_TOPIC, LOBBY_TOPIC, Summons
from door.rules.absence import LOSE_ON_TIME, TIME_OUT
from door.rules.game import Action
from door.scores import calendar, news, outbox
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
            if match.phase is Phase.WAITING and _dropped(match):
                return Deadline(tx.now + SEAT_KEPT_SECONDS, is_by_calendar=True)
            return None
        if match.seats[decision.place].computer and match.table and not decision.is_paused:
            seconds = COMPUTER_SECONDS if decision.roll else BETWEEN_TURNS_SECONDS
            if match.is_hurried:
                seconds = HURRIED_COMPUTER_SECONDS
            return Deadline(tx.monotonic + seconds)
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
        return (
            was != now
            or before.has_clock != after.has_clock
            or before.is_hurried != after.is_hurried
            or before.table != after.table
        )

    def when_late(self) -> Action:
        return TIME_OUT

    def may_miss_the_end(self, match: Match, place: int, last: Action) -> bool:
        return not match.seats[place].has_resigned

    def tell(self, tx: Transaction, before: Match, after: Match) -> None:
        if _as_listed(after) != _as_listed(before):
            tx.broadcast(LOBBY_TOPIC)
        if _wants_players(after) != _wants_players(before):
            opener = after.seats[after.opener].name if _wants_players(after) else ""
            tx.broadcast(INVITATION_TOPIC, (after.id, opener, after.game.title))


class ByPost(Pace):
    """`seconds` are for each move, and run while its players are away."""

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
        return not after.is_unanswered and (before.is_unanswered or was != now)

    def may_miss_the_end(self, match: Match, place: int, last: Action) -> bool:
        return True

    def tell(self, tx: Transaction, before: Match, after: Match) -> None:
        was, now = before.decision, after.decision
        if was and now and was.place != now.place and not after.is_unanswered:
            player_id, other = after.seats[now.place].player_id or 0, after.seats[was.place].name
            topics.summon(tx, player_id, Summons.YOUR_VISIT, other, after.game.title)
            _send_word_of_a_move(tx, after, now.place)
        elif (was is None) != (now is None):
            if now and self.is_cup:  # A challenger needs no word, as they are there to begin.
                _send_word_of_a_move(tx, after, now.place)
            for seat in after.seats.values():
                tx.broadcast(news.player_topic(seat.player_id or 0))


class InCup(ByPost):
    name = "cup"
    is_cup = True


class InContest(Pace):
    """One player, in a day of the Daily or an event."""

    name = "contest"

    def fresh_deadline(self, tx: Transaction, match: Match) -> Deadline | None:
        return Deadline(self.contest.closes_at, True) if self.contest and match.decision else None

    def jackpot(self, tx: Transaction, match: Match) -> int:
        assert self.contest
        return self.contest.jackpot

    def may_miss_the_end(self, match: Match, place: int, last: Action) -> bool:
        return last == LOSE_ON_TIME


BY_NAME = {pace.name: pace for pace in (Pace, Live, ByPost, InCup, InContest)}


def _send_word_of_a_move(tx: Transaction, match: Match, place: int) -> None:
    player_id, other_id = (match.seats[at].player_id for at in (place, 1 - place))
    details = {"player_id": player_id, "other_id": other_id, "match_id": match.id}
    outbox.add(tx, outbox.Occasion.MOVE, match.game.title, **details)


def _dropped(match: Match) -> set[int]:
    return {place for place, seat in match.seats.items() if seat.is_dropped}


def _wants_players(match: Match) -> bool:
    is_open = bool(match.table) and match.phase is Phase.WAITING and not match.is_private
    return is_open and match.is_attended


def _as_listed(match: Match) -> object:
    names = [seat.name for seat in match.seats.values() if not seat.has_resigned]
    return match.table and (match.table, match.phase, match.is_private, names)
