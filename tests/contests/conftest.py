import pytest

from door.call.switchboard import Switchboard
from tests.support.clock import Clock
from tests.support.pilot import piloting


@pytest.fixture
def clock(site):
    site.configure(time_zone="Europe/London", groan_turns=3, zilch_target=1000)
    clock = Clock(site, "Europe/London")
    clock.set("2041-01-10 12:00")
    return clock


@pytest.fixture
async def pilot(board):
    """On the board's store, and by its clock."""
    async with Switchboard.open(board.store) as switchboard, piloting(switchboard) as put_through:
        yield put_through
