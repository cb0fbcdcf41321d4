import pytest

from tests.support.ways_in import chromium


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def server(site):
    site.configure(groan_turns=2, zilch_target=1000)
    return await site.serve("--web-port", 0)
