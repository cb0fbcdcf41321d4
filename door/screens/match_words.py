"""Any game's match, in words."""

from collections.abc import Mapping

from door.matches import fair_play
from door.matches.match import Match, Phase, Seat
from door.plugin import RankedBy
from door.rules.absence import AbsenceEvent
from door.rules.game import Event
from door.scores.results import Placing
from door.screens import margins
from door.settings import Settings
from door.text import counted, folded
from door.view.nodes import BigNumber, Finish, Node, Nodes, Outcome, Paragraph, Ranking, Shareable
from door.view.text import Text, joined, plain, say, value

VOID = "The sysop has voided it, so it counts for nothing."


def speaker(name: str) -> str:
    """A BBS's caller may have any name at all, so one that could pass for the sysop is marked."""
    return f"{name} (player)" if "sysop" in folded(name) else name


def scoreline(match: Match) -> str:
    points = match.points()
    line = ", ".join(f"{seat.name} {points[place]}" for place, seat in finishing_order(match))
    return f"{line}, the coach {match.par.score}" if match.par else line


def finishing_order(match: Match) -> list[tuple[int, Seat]]:
    points = match.points()
    return sorted(
        match.seats.items(),
        key=lambda pair: (not pair[1].has_won, pair[1].has_resigned, -points[pair[0]]),
    )


def verdict(match: Match, reader_id: int = 0) -> str:
    winners = [seat for seat in match.seats.values() if seat.has_won]
    if match.phase is not Phase.OVER:
        return "The game is still going on."
    if (margin := match.margin) is not None:
        is_own, by = match.seats[0].player_id == reader_id, counted(abs(margin), "point")
        who, whom = ("You", "you") if is_own else (match.seats[0].name,) * 2
        if margin < 0:
            return f"The coach beat {whom} by {by}."
        return f"{who} beat the coach by {by}!" if margin else f"{who} tied with the coach."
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
    if (margin := match.margin) is not None:
        return margins.briefly(margin)
    if match.game.most_seats == 1:
        return "finished"
    if seat.has_won:
        return "tied" if sum(one.has_won for one in match.seats.values()) > 1 else "won"
    has_winner = any(other.has_won for other in match.seats.values())
    is_from_release_1 = not match.opening  # Its winner may be a computer that was not recorded.
    return "lost" if has_winner or is_from_release_1 else "no winner"


def podium(match: Match, changes: Mapping[int, int]) -> Outcome:
    """`changes` holds each player's change of rating, by their id."""
    points, rows = match.points(), []
    for place, seat in finishing_order(match):
        note = "winner" if seat.has_won else absence_of(match, place)
        if (change := changes.get(seat.player_id or 0)) is not None:
            note = f"{change:+} {note}".rstrip()
        rows.append(Finish(seat.name, points[place], note, bool(seat.has_won)))
    is_solo = match.game.most_seats == 1
    return Outcome(any(row.has_won or (is_solo and row.score) for row in rows), [Ranking(rows)])


def placing(match: Match, place: int, found: Placing | None, settings: Settings) -> Text:
    """Where the player finished in this game, and then their rank in the season."""
    own, seats = match.seats[place], match.seats.values()
    ahead = sum(
        (not seat.has_resigned, seat.score) > (not own.has_resigned, own.score) for seat in seats
    )
    finished: Text = ()
    if any(seat.has_won for seat in seats):
        finished = plain(f"You finished {ordinal(ahead + 1)} of {len(seats)}.")
    return joined("  ", [finished, _standing(match, found, settings)])


def why_unrated(match: Match, settings: Settings) -> str:
    is_over = match.phase is Phase.OVER
    if match.is_friendly or fair_play.has_house_rules(match, settings):
        return "it is by house rules"
    if match.has_guest:
        return "a guest played" if is_over else "a guest is playing"
    if fair_play.has_other_terms(match, settings):
        return "its target is not the board's"
    return "you have played three rated games together today"


def _standing(match: Match, found: Placing | None, settings: Settings) -> Text:
    if found is None and not match.is_between_people:
        return plain("It is by house rules, so it makes no record." if match.is_friendly else "")
    if found is None:
        why = why_unrated(match, settings) if match.is_unrated else "it ended too soon"
        return plain(f"Not rated for you: {why}.")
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
    title = f"{match.title} (void)" if match.is_void else match.title
    return Shareable(f"{title}: {scoreline(match)}", address)


def against_the_coach(match: Match, reader_id: int) -> Nodes:
    """The result of a contest's game."""
    score, margin, contest = match.seats[0].score, match.margin, match.pace.contest
    if match.par is None or margin is None:
        told: list[Node] = [
            BigNumber(str(score)),
            Paragraph(say("Final score {score}", score=score)),
        ]
    else:
        sentence = "Final score {score}. On the same dice the coach made {par}."
        told = [
            BigNumber(margins.briefly(margin)),
            Paragraph(value(verdict(match, reader_id))),
            Paragraph(say(sentence, score=score, par=match.par.score)),
        ]
    if match.is_void:
        told.append(Paragraph(VOID))
    elif ran_out_of_time(match, 0):
        why = "The event was cancelled" if contest and contest.is_cancelled else "Time ran out"
        told.append(Paragraph(say("[loss]{why}, so the score is what was saved.", why=why)))
    return told


def ran_out_of_time(match: Match, place: int) -> bool:
    return Event(AbsenceEvent.LOST_ON_TIME, place) in (report.event for report in match.recent)
