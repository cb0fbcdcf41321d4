"""The auditor of games must notice each thing that it is there for."""

import json
from types import SimpleNamespace as Row

import pytest

from tests.faults.auditors import games
from tests.faults.auditors.books import Game
from tests.faults.auditors.zilch import TURNS_A_VISIT

TURN = ("r:111234", "k012", "s")
FINAL_SCORE = 1000 * TURNS_A_VISIT
LOG = [f"{place}{word}" for place in ("", "1") for word in TURN * TURNS_A_VISIT]
SEATS = [Row(place=place, player_id=place + 1, computer="", is_pending=0) for place in (0, 1)]
RESULTS = [Row(player_id=seat.player_id, score=FINAL_SCORE, has_won=1) for seat in SEATS]


def problems(log=LOG, score=FINAL_SCORE, phase="over", results=RESULTS):
    """Of a tied game by post, unless it is forged."""
    tallies, no_turn = [[place, score, 1, 0] for place in (0, 1)], [[], [], [], 0, 0]
    state = [tallies, 1, 2000, 500, 10, no_turn, no_turn, None, [0, 1], TURNS_A_VISIT]
    terms = {"game": "zilch", "pace": "by post", "options": '{"target": 2000, "entry": 500}'}
    row = Row(id=1, opening=None, log=" ".join(log), state=json.dumps(state), phase=phase, **terms)
    return "\n".join(games.audit(Row(games={1: Game(row, SEATS, results)})))


def test_a_true_game_passes():
    assert not problems()


@pytest.mark.parametrize(
    ("forgery", "complaint"),
    [
        ({"log": LOG[3:]}, "out of turn"),
        ({"log": [*TURN, *LOG]}, "out of turn"),
        ({"log": [*LOG, *TURN]}, "after its end"),
        ({"log": ["r:111234", "k3", "s"]}, "does not score"),
        ({"log": ["r:111234", "k0", "s"]}, "under the entry"),
        ({"score": FINAL_SCORE + 50}, "has the state"),
        ({"phase": "playing"}, "has the ending"),
        ({"results": RESULTS[:1]}, "has the results"),
        ({"results": RESULTS + RESULTS[:1]}, "has the results"),
    ],
)
def test_a_forged_game_is_noticed(forgery, complaint):
    assert complaint in problems(**forgery)
