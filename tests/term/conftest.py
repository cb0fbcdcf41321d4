import pytest

from door.term import display


@pytest.fixture
def narrow_screens(monkeypatch):
    monkeypatch.setattr(display, "SMALLEST_FULL_SCREEN", (40, 22))
