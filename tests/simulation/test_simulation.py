import os
import subprocess
import sys

from tests.simulation.run import simulate
from tests.support.site import ROOT

MOST_BOARDS = 8
MUST_HAPPEN = {
    "crashes just before a commit",
    "crashes just after a commit",
    "moves cut off, and stored",
    "games of Groan",
    "games of the Daily",
    "games at Groan events",
    "games at tables",
    "games by post",
    "games in the Cup",
    "visits played by the door",
    "rating changes",
    "private tables shown",
    "private remarks shown",
    "days settled",
    "sysop's merges",
    "sysop's forgets",
    "sysop's bans",
    "sysop's strikes",
    "sysop's voids",
    "voids undone",
    "restores",
    "fast clocks",
    "slow clocks",
    "titles",
}


def test_a_board_that_keeps_crashing_loses_nothing():
    """Any change to the game changes every run, so it goes on until all of those have happened."""
    to_happen = set(MUST_HAPPEN)
    for seed in range(1, MOST_BOARDS + 1):
        outcome = simulate(seed, crashes=100)
        assert not outcome.problems, "\n".join([f"Seed {seed}:", *outcome.problems])
        to_happen -= outcome.figures.keys()
        if not to_happen:
            break
    assert not to_happen


def test_a_seed_gives_the_same_run_in_any_process():
    other, here = (simulate(seed, crashes=20) for seed in (3, 2))  # With caches already filled.
    assert other.fingerprint != here.fingerprint
    command = [sys.executable, "-m", "tests.simulation", "--seed=2", "--boards=1", "--crashes=20"]
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
        assert here.fingerprint in printed


def test_the_auditors_import_nothing_of_the_games():
    ours = (
        "diary_audit",
        "umpire",
        "event_umpire",
        "cup_umpire",
        "lookout",
        "registrar",
        "privacy",
    )
    modules = ["tests.faults.auditors", *(f"tests.simulation.{name}" for name in ours)]
    script = f"import sys, {', '.join(modules)}; print('door' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"False"
