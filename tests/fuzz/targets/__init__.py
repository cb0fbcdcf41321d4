"""Each parser of other people's bytes, with what must hold for any input, and inputs to start from.

scripts/fuzz drives these with atheris, and test_targets.py with hypothesis.
"""

from tests.fuzz.targets import files, matches, network, people, terminals

TARGETS = terminals.TARGETS | network.TARGETS | files.TARGETS | matches.TARGETS | people.TARGETS
