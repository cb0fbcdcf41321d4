"""Any game's match, in words."""

from collections.abc import Mapping

from door.matches.match import Match, Phase, Seat
from door.plugin import RankedBy
from door.scores.results import Placing
from door.text import folded
from door.view.nodes import Finish, Outcome, Ranking, Shareable
from door.view.text import Text, joined, plain, say


def speaker(name: str) -> str:
    """A BBS's caller may have any name at all."""
    return f"{name} (player)" if "sysop" in folded(name) else name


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
    if match.phase is not Phase.OVER:
        return "The game is still going on."
    if match.game.most_seats == 1:
        return f"Final score {match.seats[0].score}"
    if len(winners) == 1:
        return f"{winners[0].name} wins with {winners[0].score}!"
    if len(winners) == 2:
        return f"{winners[0].name} and {winners[1].name} share the win!"
    if winners:
        return f"{len(winners)} players share the win!"
    if not match.opening:  # Release 1.0 did not record its computer players.
        return "No person won."
    people = [seat for seat in match.seats.values() if not seat.computer]
    if len(people) == 1:
        return f"{people[0].name} left the game, so it ends with no winner."
    return "Nobody played on, so the game ends with no winner."


def absence_of(match: Match, place: int) -> str:
    """Why they are not playing, in a word or two; or nothing."""
    seat, attendance = match.seats[place], match.register.get(place)
    if seat.has_resigned:
        return "out of time" if attendance and attendance.has_lost_on_time else "resigned"
    if seat.is_dropped and match.phase is not Phase.OVER:
        return "dropped"
    return "standing" if attendance and attendance.is_standing else ""


def outcome(match: Match, place: int) -> str:
    """How it stands for one player, in a word or two."""
    seat, decision = match.seats[place], match.decision
    if seat.is_pending:
        return "challenge" if decision else "invitation"
    if match.is_void:
        return "void"
    if seat.has_resigned:
        return absence_of(match, place)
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
    return "lost" if has_winner or is_from_release_1 else "no winner"


def podium(match: Match, changes: Mapping[int, int]) -> Outcome:
    """`changes` of rating are by player."""
    points, rows = match.points(), []
    for place, seat in finishing_order(match):
        note = "winner" if seat.has_won else absence_of(match, place)
        if (change := changes.get(seat.player_id or 0)) is not None:
            note = f"{change:+} {note}".rstrip()
        rows.append(Finish(seat.name, points[place], note, bool(seat.has_won)))
    is_solo = match.game.most_seats == 1
    return Outcome(any(row.has_won or (is_solo and row.score) for row in rows), [Ranking(rows)])


def placing(match: Match, place: int, found: Placing | None) -> Text:
    """Where they finished in this game; and then, apart from that, where the season has them."""
    own, seats = match.seats[place], match.seats.values()
    ahead = sum(
        (not seat.has_resigned, seat.score) > (not own.has_resigned, own.score) for seat in seats
    )
    finished = plain(f"You finished {ordinal(ahead + 1)} of {len(seats)}.")
    return joined(
        "  ", [finished if any(seat.has_won for seat in seats) else (), _standing(match, found)]
    )


def _standing(match: Match, found: Placing | None) -> Text:
    if found is None and not match.is_between_people:
        return ()
    if found is None:
        why = (
            "it was your fourth or more together today" if match.is_unrated else "it ended too soon"
        )
        return plain(f"Not rated for you: {'a guest played' if match.has_guest else why}.")
    standing = found.standing
    if found.ladder.ranked_by is not RankedBy.RATING and not standing.wins:
        return plain("No wins over the computers yet.")
    sentence = "Your rating is {score}, rank {rank} {scope}"
    if not match.is_between_people:
        sentence = "Your wins over computers: {score}, rank {rank} {scope}"
    scope = "of all time" if found.is_all_time else "this season"
    scope += " (provisional)" if standing.is_provisional else ""
    return say(sentence, score=standing.score, rank=standing.rank, scope=plain(scope))


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{'th' if 10 < number % 100 < 14 else endings.get(number % 10, 'th')}"


def to_share(match: Match) -> Shareable | None:
    """A private table's page is for its players alone, so it gives no address."""
    if match.phase is not Phase.OVER or not match.seats:
        return None
    address = "" if match.is_private else f"/games/{match.id}"
    return Shareable(
        f"{match.title}{' (void)' if match.is_void else ''}: {scoreline(match)}", address
    )


def missed_ending(match: Match, place: int) -> str:
    own, others = match.seats[place], [seat for at, seat in match.seats.items() if at != place]
    ended = f"Your {match.game.title} game ended while you were away."
    if not others:
        return f"{ended} You finished on {own.score}."
    rival = others[0].name if len(others) == 1 else "the others"
    if absence_of(match, place) == "out of time":
        return f"You ran out of time against {rival} at {match.game.title}, and lost."
    if own.has_won:
        return f"{ended} You beat {rival}, with {own.score}."
    winner = next((seat.name for seat in others if seat.has_won), "")
    return (
        f"{ended} You lost to {winner}, with {own.score}."
        if winner
        else f"{ended} It had no winner, and you had {own.score}."
    )
