"""Challenges: matches by post, which their two players need never be on for together.

The challenger plays at once, in place 0. Place 1 is pending until somebody accepts. Who may accept
is settled before the first roll, so a challenger who dislikes the dice cannot shut anybody out.
"""

from door.errors import Refusal
from door.matches import (
    access,
    changes,
    fair_play,
    lobby,
    play,
    seating,
    storage,
    summaries,
    topics,
)
from door.matches.match import Match, Phase, Seat
from door.matches.paces import ByPost
from door.matches.topics import Summons
from door.players import contacts, guests
from door.plugin import Variant, variant_in, with_variant
from door.reasons import Reason
from door.scores import news, outbox
from door.scores.news import NewsKind
from door.store.transaction import Transaction

MOST_AT_ONCE = 10
ANYBODY = "Anybody"


def challenge(
    tx: Transaction,
    name: str,
    player_id: int,
    opponent_id: int | None,
    variant: Variant | None = None,
) -> Match:
    game, challenger = tx.games[name], seating.seat_for(tx, player_id)
    options, seconds = game.terms_by_post(tx.settings)
    opponent = contacts.require_approachable(tx, player_id, opponent_id) if opponent_id else None
    if opponent and opponent.is_guest:
        raise Refusal(Reason.GUEST_BY_POST, name=opponent.name)
    _require_room(tx, player_id)
    fair_play.count_opening(tx, player_id)
    options = with_variant(options, variant)
    match = storage.insert(tx, Match(0, game, options, ByPost(seconds), {}, opener_id=player_id))
    seats = {
        0: challenger,
        1: Seat(opponent.name if opponent else ANYBODY, opponent_id, is_pending=True),
    }
    details = {"player_id": opponent_id, "other_id": player_id, "match_id": match.id}
    outbox.add(tx, outbox.Occasion.CHALLENGE, game.title, **details)
    if opponent_id:
        topics.summon(tx, opponent_id, Summons.CHALLENGED, challenger.name, game.title)
    else:
        for blocked_id in sorted(contacts.blocked_by(tx, player_id)):
            match = access.shut_out(tx, match, blocked_id)
        tx.broadcast(news.HEADLINES_TOPIC)
    return seating.begin(tx, changes.save(tx, match, match._replace(seats=seats)), first=0)


def accept(tx: Transaction, match_id: int, player_id: int) -> Match:
    seat = seating.seat_for(tx, player_id)
    match = _challenge_open_to(tx, match_id, player_id)
    contacts.require_not_blocking(tx, player_id, match.seats[0].player_id or 0)
    _require_room(tx, player_id)
    after = match.with_seat(1, seat)
    after = after._replace(is_unrated=fair_play.is_unrated(tx, after), began_at=tx.now)
    tx.broadcast(news.HEADLINES_TOPIC if match.seats[1].player_id is None else topics.LOBBY_TOPIC)
    return changes.save(tx, match, after)


def decline(tx: Transaction, match_id: int, player_id: int) -> None:
    """A challenge to anybody stays open to the others."""
    match = _challenge_open_to(tx, match_id, player_id)
    if match.seats[1].player_id:
        make_void(tx, match, NewsKind.DECLINED)


def make_void(tx: Transaction, match: Match, why: NewsKind) -> None:
    challenger, opponent = (match.seats[place].player_id for place in (0, 1))
    news.notify(tx, why, challenger, other_id=opponent, subject=match.game.name)
    tx.broadcast(news.HEADLINES_TOPIC)
    changes.discard(tx, match)


def lapse(tx: Transaction, match: Match) -> None:
    """End a challenge that nobody answered in time."""
    tx.run("UPDATE matches SET phase = ?, due_at = NULL WHERE id = ?", Phase.LAPSED, match.id)
    play.mark_as_lapsed(tx, match)
    news.notify(
        tx,
        NewsKind.UNANSWERED,
        match.seats[0].player_id,
        other_id=match.seats[1].player_id,
        match_id=match.id,
        subject=match.game.name,
    )
    tx.broadcast(news.HEADLINES_TOPIC)
    changes.tell_that_it_is_gone(tx, match)


def play_again(tx: Transaction, match_id: int, player_id: int) -> Match:
    """Play again at the same pace: a rematch at a table, or a new challenge by post."""
    old = access.view(tx, match_id, player_id)
    if old.pace.has_table:
        return lobby.rematch(tx, match_id, player_id)
    opponent_id = old.seats[1 - (old.place_of(player_id) or 0)].player_id
    return challenge(tx, old.game.name, player_id, opponent_id, variant_in(old.options))


def block(tx: Transaction, player_id: int, other_id: int, is_blocked: bool) -> None:
    """Blocking somebody also declines the challenges and invitations that they have sent."""
    contacts.set_blocked(tx, player_id, other_id, is_blocked)
    held = [one.match_id for one in summaries.unfinished(tx, player_id) if one.is_pending]
    for match in storage.each_readable(tx, held if is_blocked else ()):
        if match.seats[match.opener].player_id != other_id:
            continue
        if match.pace.has_table:
            lobby.decline(tx, match.id, player_id)
        else:
            decline(tx, match.id, player_id)


def _challenge_open_to(tx: Transaction, match_id: int, player_id: int) -> Match:
    match = storage.find(tx, match_id)
    if match is None or match.phase is not Phase.PLAYING:
        raise Refusal(Reason.CHALLENGE_HAS_LAPSED)
    if not match.is_unanswered or match.seats[1].player_id not in (None, player_id):
        raise Refusal(Reason.CHALLENGE_IS_TAKEN)
    access.require_welcome(match, player_id)
    return match


def has_room(tx: Transaction, player_id: int) -> bool:
    """Challenges that others have sent do not count, or anybody could use up a player's ten."""
    unfinished = summaries.unfinished(tx, player_id)
    return sum(one.is_by_post and not one.is_pending for one in unfinished) < MOST_AT_ONCE


def _require_room(tx: Transaction, player_id: int) -> None:
    guests.require_member(tx, player_id)
    if not has_room(tx, player_id):
        raise Refusal(Reason.TOO_MANY_BY_POST, most=MOST_AT_ONCE)
