"""The data directories that earlier releases left, and what those releases said of them."""

import json
import shutil

from tests.support.cases import CASES
from tests.support.clock import Clock

LAST_EVENING = "2026-12-03 19:05"  # Of 1.1.0's.


class Release:
    def __init__(self, version):
        self.directory = CASES / "releases" / version

    def install(self, site):
        site.data_dir.mkdir()
        for path in self.directory.glob("dicedoor.*"):
            shutil.copy(path, site.data_dir)

    def recorded(self, name):
        return json.loads((self.directory / name).read_text(encoding="utf-8"))


RELEASE_1_0, RELEASE_1_1 = Release("1.0.0"), Release("1.1.0")


def on_the_last_evening(site):
    """Installs 1.1.0's directory, and returns the clock."""
    RELEASE_1_1.install(site)
    clock = Clock(site, "America/New_York")
    clock.set(LAST_EVENING)
    return clock


def as_far_as(new, old):
    """`new` without the fields that `old` lacks: a later release may add some, and nothing else."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: as_far_as(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list):
        return [*map(as_far_as, new, old), *new[len(old) :]]
    return new


async def gives_the_same_answers(site, answers):
    for command, answer in answers.items():
        printed = await site.output(*command.split())
        if isinstance(answer, str):
            assert printed.splitlines() == answer.splitlines(), command
        else:
            assert as_far_as(json.loads(printed), answer) == answer, command
