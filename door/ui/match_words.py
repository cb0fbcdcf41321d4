"""Any game's match, in words."""

from door.core.plugin import RankedBy
from door.matches.match import Match, Phase, Seat
from door.scores.results import Placing
from door.term.cells import Text
from door.text import folded, shorten
from door.ui.kit.theme import amber, label, value

NAME_COLUMNS = 20


def short(name: str) -> str:
    return shorten(name, NAME_COLUMNS)


def remark(name: str, words: str) -> Text:
    """A BBS's caller may have any name at all."""
    return amber(f"{short(name)}{' (player)' * ('sysop' in folded(name))}: ") + label(words)


def scoreline(match: Match) -> str:
    points = match.points()
    return ", ".join(f"{seat.name} {points[place]}" for place, seat in finishing_order(match))


def finishing_order(match: Match) -> list[tuple[int, Seat]]:
    points = match.points()
    return sorted(
        match.seats.items(),
        key=lambda pair: (not pair[1].has_won, pair[1].has_resigned, -points[pair[0]]),
    )


def verdict(match: Match) -> str:
    winners = [seat for seat in match.seats.values() if seat.has_won]
    names = [short(seat.name) for seat in winners]
    if match.phase is not Phase.OVER:
        return "The game is still going on."
    if match.game.most_seats == 1:
        return f"Final score {match.seats[0].score}"
    if not winners:
        # Release 1.0 did not record its computer players.
        return "Everybody has left, so nobody wins." if match.opening else "No person won."
    if len(winners) == 1:
        return f"{names[0]} wins with {winners[0].score}!"
    who = " and ".join(names) if len(names) == 2 else f"{len(names)} players"
    return f"{who} share the win!"


def outcome(match: Match, place: int) -> str:
    """How it stands for one player, in a word or two."""
    seat, decision = match.seats[place], match.decision
    if seat.is_pending:
        return "challenge" if decision else "invitation"
    if match.is_void:
        return "void"
    if seat.has_resigned:
        return "resigned"
    if match.phase is Phase.WAITING:
        return "not started"
    if match.is_unanswered and decision and decision.place != place:
        return "unanswered"
    if decision:
        return "your move" if decision.place == place else "their move"
    if match.game.most_seats == 1:
        return "finished"
    if seat.has_won:
        return "won"
    has_winner = any(other.has_won for other in match.seats.values())
    is_from_release_1 = not match.opening  # Whose winner may be a computer that it did not record.
    return "lost" if has_winner or is_from_release_1 else "abandoned"


def opponents(match: Match, place: int) -> str:
    return ", ".join(seat.name for other, seat in match.seats.items() if other != place)


def placing(match: Match, place: int | None, found: Placing | None) -> Text:
    """Where they finished in this game; and then, apart from that, where the season has them."""
    if place is None:
        return ()
    own = match.seats[place]
    ahead = sum(seat.score > own.score and not seat.has_resigned for seat in match.seats.values())
    finished = label(f"You finished {_ordinal(ahead + 1)} of {len(match.seats)}.  ")
    if found is None:
        why = (
            "it was your fourth or more together today" if match.is_unrated else "it ended too soon"
        )
        why = "a guest played" if match.has_guest else why
        return finished + label(f"Not rated for you: {why}." * match.is_between_people)
    standing = found.standing
    if found.ladder.ranked_by is not RankedBy.RATING and not standing.wins:
        return finished + label("No wins over the computers yet.")
    measure = "Your rating is " if match.is_between_people else "Your wins over computers: "
    scope = "of all time" if found.is_all_time else "this season"
    rank = label(", rank ") + value(standing.rank) + label(f" {scope}")
    return (
        finished
        + label(measure)
        + value(standing.score)
        + rank
        + label(" (provisional)" * standing.is_provisional)
    )


def _ordinal(number: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")
