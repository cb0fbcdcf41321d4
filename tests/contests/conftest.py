import pytest

from tests.support.clock import Clock


@pytest.fixture
def clock(site):
    site.configure(time_zone="Europe/London", groan_turns=3, zilch_target=1000)
    clock = Clock(site, "Europe/London")
    clock.set("2041-01-10 12:00")
    return clock
