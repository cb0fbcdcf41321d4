import os
import subprocess
import sys

import pytest

from tests.simulation.planted import FAULTS
from tests.simulation.run import simulate
from tests.support.site import ROOT

# The others need more crashes than CI has time for: scripts/simulate --plant
QUICKLY_CAUGHT = ("lost-move", "repeated-move", "ghosts", "unshared-dice", "day-settled-twice")
MUST_HAPPEN = {
    "crashes just before a commit",
    "crashes just after a commit",
    "moves cut off, and stored",
    "games of Groan",
    "games of the Daily",
    "games at Groan events",
    "games at tables",
    "games by post",
    "rating changes",
    "days settled",
}


def test_a_board_that_keeps_crashing_loses_nothing():
    outcome = simulate(seed=1, crashes=150)
    assert not outcome.problems, "\n".join(outcome.problems)
    assert not MUST_HAPPEN - outcome.figures.keys()


def test_a_seed_gives_the_same_run_in_any_process():
    other, here = (simulate(seed, crashes=20) for seed in (3, 2))  # With caches already filled.
    assert other.fingerprint != here.fingerprint
    command = [sys.executable, "-m", "tests.simulation", "--seed=2", "--boards=1", "--crashes=20"]
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
        assert here.fingerprint in printed


@pytest.mark.parametrize("name", QUICKLY_CAUGHT)
def test_a_planted_fault_is_caught(name):
    with FAULTS[name].planted():
        problems = simulate(seed=1, crashes=500).problems
    assert FAULTS[name].caught_by in {problem.partition(":")[0] for problem in problems}


def test_the_auditors_import_nothing_of_the_games():
    ours = ("diary_audit", "umpire", "event_umpire", "lookout")
    modules = ["tests.faults.auditors", *(f"tests.simulation.{name}" for name in ours)]
    script = f"import sys, {', '.join(modules)}; print('door' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"False"
