"""A match as it is stored, which a failing disk or a sysop's SQL may have spoilt."""

from functools import partial, reduce

from door.errors import Refusal
from door.games import GAMES
from door.matches import notation, replay
from door.matches.match import Match, Opening, Pace, Seat
from door.rules.game import Lineup
from door.settings import Settings
from tests.fuzz.targets.checks import Target

DAMAGE = (Refusal, ValueError, LookupError, TypeError)  # What `dicedoor check` takes for it.


def move_log(game, data):
    """It is found to be damaged, or it replays to a state that can be stored and written again."""
    rules, options = game.rules, game.options(Settings())
    places = tuple(range(min(2, game.most_seats)))
    opening = rules.encode(rules.start(options, Lineup(places, places, 0)))
    log = data.decode(errors="ignore")
    seats = dict.fromkeys(places, Seat("Ann"))
    match = Match(1, game, options, Pace(), seats, opening=Opening(opening, rules.version), log=log)
    try:
        played = replay.moves(match)
    except DAMAGE:
        return
    again = reduce(partial(notation.append, rules), (one.move for one in played), "")
    for state in (one.after for one in played[-1:]):
        assert rules.decode(rules.encode(state), rules.version) == state
        assert replay.moves(match._replace(log=again))[-1].after == state


LOGS = {
    "groan": b"r:125@100 r:888! s? r:771@112 r:666 Q",
    "zilch": b"r:111234 k0 k012 r:155! k012 s? 1r:223466 1H 1T u d 1C Q",
}
TARGETS = {
    f"{name}-log": Target(partial(move_log, GAMES[name]), [log]) for name, log in LOGS.items()
}
