import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS
from tests.fuzz.targets.network import WINDOW_RECORD

TROUBLE = [b"\0", b"\x1b", b"\x1b[", b"\r\n", b"\xff", b"\x7f", b"-", b"9" * 30, WINDOW_RECORD]
TROUBLE += [char.encode() for char in "\x9b\xa0\u0301\u202e骰"]
SCRAPS = st.sampled_from(TROUBLE) | st.binary(max_size=6)


@st.composite
def damaged(draw, seeds):
    """Random bytes alone would seldom get past a parser's first check."""
    data = bytearray(draw(st.sampled_from(seeds)))
    for scrap in draw(st.lists(SCRAPS, max_size=6)):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 4))] = scrap
    return bytes(data)


@pytest.mark.parametrize("name", TARGETS)
@given(data=st.data())
def test_damaged_input(name, data):
    check, seeds = TARGETS[name]
    check(data.draw(damaged(seeds)))
