"""Any game's match, in words."""

from door.core.plugin import RankedBy
from door.matches.match import Match, Phase, Seat
from door.scores.results import Placing
from door.term.cells import Text
from door.text import shorten
from door.ui.kit.theme import label, value

NAME_COLUMNS = 20


def short(name: str) -> str:
    return shorten(name, NAME_COLUMNS)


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
    return f"{' and '.join(names) if len(names) == 2 else f'{len(names)} players'} share the win!"


def outcome(match: Match, place: int) -> str:
    """How it stands for one player, in a word or two."""
    seat, decision = match.seats[place], match.decision
    if seat.has_resigned:
        return "resigned"
    if match.phase is Phase.WAITING:
        return "not started"
    if decision:
        return "your move" if decision.place == place else "their move"
    if match.game.most_seats == 1:
        return "finished"
    has_winner = any(other.has_won for other in match.seats.values())
    return "won" if seat.has_won else "lost" if has_winner or not match.opening else "abandoned"


def opponents(match: Match, place: int) -> str:
    return ", ".join(seat.name for other, seat in match.seats.items() if other != place)


def placing(found: Placing | None) -> Text:
    if found is None:
        return ()
    standing, is_rating = found.standing, found.ladder.ranked_by is RankedBy.RATING
    if not is_rating and not standing.wins:
        return label("No wins over the computers yet.")
    measure = "Your rating is " if is_rating else "Your wins over computers: "
    return label(measure) + value(standing.score) + label(", rank ") + value(standing.rank)
