"""Taking a player out of their unfinished matches, so that nobody is left waiting for them."""

from door.matches import attendance, play, post, storage, summaries
from door.matches.match import Match, Phase
from door.rules.game import RESIGN
from door.scores.news import NewsKind
from door.store.transaction import Transaction


def unfinished(tx: Transaction, player_id: int) -> list[Match]:
    ids = [one.match_id for one in summaries.unfinished(tx, player_id)]
    return list(storage.each_readable(tx, ids))


def withdraw(tx: Transaction, match: Match, player_id: int) -> None:
    place = match.place_of(player_id)
    assert place is not None
    if match.is_unanswered:
        post.make_void(tx, match, NewsKind.UNANSWERED)
    elif match.phase is Phase.WAITING:
        attendance.vacate(tx, match, place)
    else:
        tx.run("DELETE FROM late_visits WHERE match_id = ?", match.id)
        play.apply(tx, match, place, RESIGN)
