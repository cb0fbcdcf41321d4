"""Asking the coach, in any game."""

from door.matches import play
from door.matches.match import Match
from door.ui.screen import Screen

WARNING = "Advice marks this game as coached, for all to see. Ask?"


async def accepts_the_mark(screen: Screen, match: Match) -> bool:
    """They are asked once in a game."""
    seat = match.seats[play.own_place(match, screen.call.player.id)]
    return bool(seat.was_coached) or await screen.confirm(WARNING)
