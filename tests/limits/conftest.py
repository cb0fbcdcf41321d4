import resource

import pytest

from tests.limits.exchange import Exchange


@pytest.fixture
async def exchange(site):
    """A server with every listener, once it is opened with some settings."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    return Exchange(site)
