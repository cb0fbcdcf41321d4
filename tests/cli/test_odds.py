import json

import pytest


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("groan", 241.2444),
        ("groan --turns 5", 59.8420),
        ("groan --turns 1 --current 500 --saved 100", 600),
        ("zilch", 618.7532),
        ("zilch 2346 --turn-total 300", 0),
        ("zilch --turn-total 1000 1 2", 1100),
        ("zilch 1,2 --turn-total 1000", 1100),
    ],
)
async def test_expected(site, words, expected):
    answer = json.loads(await site.output("odds", *words.split(), "--json"))
    assert answer["expected"] == pytest.approx(expected, abs=5e-5)
    assert f"{expected:.4f}" in await site.output("odds", *words.split()) or not expected
    assert not site.data_dir.exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("zilch 1234567", "one to six faces"),
        ("zilch --saved 4", "for: dicedoor odds groan"),
        ("groan --current -3", "not a number from 0"),
    ],
)
async def test_a_bad_position_is_one_line(site, words, cause):
    assert cause in await site.error("odds", *words.split())
