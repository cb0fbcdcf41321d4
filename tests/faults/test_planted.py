"""The simulation catches each fault that is planted in the game, by the auditor whose job it is."""

from tests.simulation.planted import FAULTS
from tests.simulation.run import simulate

QUICKLY_CAUGHT = (
    "lost-move",
    "repeated-move",
    "ghosts",
    "par-on-other-dice",
    "half-a-merge",
    "private-game-shown",
)
MOST_BOARDS, CRASHES_EACH = 60, 150


def pytest_generate_tests(metafunc):
    metafunc.parametrize("name", FAULTS if metafunc.config.option.every_fault else QUICKLY_CAUGHT)


def test_a_planted_fault_is_caught(name):
    fault, crashes, problems = FAULTS[name], 0, []
    for seed in range(1, MOST_BOARDS + 1):
        with fault.planted():
            outcome = simulate(seed, CRASHES_EACH)
        crashes += outcome.figures["crashes"]
        if problems := [one for one in outcome.problems if one.startswith(fault.caught_by)]:
            break
    assert problems, f"It was missed in {crashes} crashes"
    print(f"\nCaught within {crashes} crashes. {problems[0]}")
