import pytest

from tests.fuzz import monkeys

LEAST_BURSTS, MOST_BURSTS = 1000, 20_000


async def test_random_keys_clicks_and_resizes(site):
    def is_enough(tally):
        return tally.bursts >= (MOST_BURSTS if tally.unseen else LEAST_BURSTS)

    tally = await monkeys.let_loose(site, 1, is_enough)
    assert not tally.unseen


@pytest.mark.parametrize(
    "output",
    [b"\x1b[25;1H", b"\x1b[1;70H\x1b[10Cx", b"x" * 80, "骰".encode() * 40, b"\x1b]0;title"],
)
def test_straying_output_is_noticed(output):
    with pytest.raises(AssertionError):
        monkeys.require_in_bounds(output)
