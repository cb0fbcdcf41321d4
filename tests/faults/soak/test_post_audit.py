"""The auditor of games by post must notice each thing that it is there for."""

from tests.faults.auditors.zilch import TURNS_A_VISIT
from tests.faults.soak.diary import Entry
from tests.faults.soak.post_audit import ACCEPT, CHALLENGE, PostAudit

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


LOG, DIARY = " ".join(visit(0) + visit(1)), diary(0)


def problems(log=LOG, pams_diary=DIARY):
    audit = PostAudit([(["Pam", "Pat"], log)], {"Pam": pams_diary, "Pat": diary(1)})
    return "\n".join(audit.problems)


def test_a_key_that_was_cut_off_may_or_may_not_have_counted():
    cut_off = DIARY[1]._replace(told=None)
    assert not problems()
    assert not problems(pams_diary=[DIARY[0], cut_off, *DIARY[1:]])
    assert not problems(pams_diary=[DIARY[0], cut_off, *DIARY[2:]])


def test_a_move_that_was_changed_lost_or_never_sent_is_noticed():
    assert "Pam saw" in problems(LOG.replace("111234", "111236", 1))
    assert "Pam saw" in problems(pams_diary=[*DIARY, Entry(CHALLENGE)])
    assert "Pam never sent" in problems(pams_diary=DIARY[:-1])
