"""The auditor of games by post must notice each thing that it is there for."""

import json

import pytest

from tests.faults.soak.post_audit import ACCEPT, CHALLENGE, PostAudit, Stored
from tests.faults.soak.post_replay import TURNS_A_VISIT, Entry

TURN = ("r:111234", "k012", "s")
FINAL_SCORE = 1000 * TURNS_A_VISIT


def visit(place):
    return [f"{place or ''}{word}" for word in TURN] * TURNS_A_VISIT


def diary(place):
    entries = [Entry((CHALLENGE, ACCEPT)[place])]
    for score in range(0, FINAL_SCORE, 1000):
        scores = (FINAL_SCORE, score) if place else (score, 0)
        told = {"R": "rolled 1 1 1 2 3 4", "A": "Selected 1000", "S": "banked 1000"}
        entries += [Entry(key, scores, words) for key, words in told.items()]
    return entries


def state(score):
    tallies, no_turn = [[place, 1, score, 1, 0] for place in (0, 1)], [[], [], [], 0, 0]
    return json.dumps([tallies, 1, 2000, 500, 10, no_turn, no_turn, None, [0, 1], TURNS_A_VISIT])


LOG, DIARY = visit(0) + visit(1), diary(0)
RESULTS = [("Pam", FINAL_SCORE, 1), ("Pat", FINAL_SCORE, 1)]
TIE = Stored(1, ["Pam", "Pat"], " ".join(LOG), state(FINAL_SCORE), True, RESULTS)


def problems(game=TIE, pams_diary=DIARY):
    return "\n".join(PostAudit([game], {"Pam": pams_diary, "Pat": diary(1)}).problems)


def test_a_key_that_was_cut_off_may_or_may_not_have_counted():
    cut_off = DIARY[1]._replace(told=None)
    assert not problems()
    assert not problems(pams_diary=[DIARY[0], cut_off, *DIARY[1:]])
    assert not problems(pams_diary=[DIARY[0], cut_off, *DIARY[2:]])


@pytest.mark.parametrize(
    ("forgery", "complaint"),
    [
        ({"log": " ".join(LOG[3:])}, "out of turn"),
        ({"log": " ".join([*TURN, *LOG])}, "out of turn"),
        ({"log": " ".join([*LOG, *TURN])}, "after its end"),
        ({"log": TIE.log.replace("111234", "111236", 1)}, "Pam saw"),
        ({"state": state(FINAL_SCORE + 50)}, "has the state"),
        ({"is_over": False}, "has the ending"),
        ({"results": RESULTS[:1]}, "has the results"),
        ({"results": RESULTS + RESULTS[:1]}, "has the results"),
    ],
)
def test_a_forged_game_is_noticed(forgery, complaint):
    assert complaint in problems(TIE._replace(**forgery))


def test_a_move_that_was_lost_or_never_sent_is_noticed():
    assert "Pam saw" in problems(pams_diary=[*DIARY, Entry(CHALLENGE)])
    assert "Pam never sent" in problems(pams_diary=DIARY[:-1])
