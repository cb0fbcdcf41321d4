import asyncio
import signal

import pytest
from hypothesis import settings

from door.call.switchboard import Switchboard
from door.games import GAMES
from door.scores.opening import open_store
from door.settings import Settings
from tests.support import rigged
from tests.support.board import ZONE, Board
from tests.support.pilot import piloting
from tests.support.site import IS_WINDOWS, Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
collect_ignore = [] if IS_WINDOWS else ["test_windows.py"]
if IS_WINDOWS:  # A store in a test's own process needs the kind of loop that the door uses.
    asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
else:  # A shell's `&` or `nohup` has these ignored, which the processes under test would inherit.
    for number in (signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
async def site(tmp_path):
    site = Site(tmp_path)
    yield site
    await site.close()
    assert "Traceback" not in site.log, site.log


@pytest.fixture
async def server(site):
    return await site.serve()


@pytest.fixture
async def store(site):
    """A store in this process, on the site's directory and with its scripted dice."""
    async with open_store(site.data_dir, Settings(), GAMES, rigged.dice_from(site.script)) as store:
        yield store


@pytest.fixture
async def board(site, monkeypatch):
    site.configure(time_zone=ZONE)
    board, dice = Board(site, monkeypatch), rigged.dice_from(site.script)
    await board.set_clock("2041-01-10 12:00")
    async with open_store(site.data_dir, Settings(time_zone=ZONE), GAMES, dice) as board.store:
        yield board


@pytest.fixture
async def pilot(store, caplog):
    """`await pilot("Ann")` is a caller at the main menu."""
    async with Switchboard.open(store) as switchboard, piloting(switchboard) as put_through:
        yield put_through
    assert not [record for record in caplog.get_records("call") if record.exc_info]
