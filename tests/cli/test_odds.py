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
        ("groan --zilches 0", "for: dicedoor odds zilch"),
        ("zilch --score 500", "both --score and --against"),
        ("zilch --score 520 --against 0", "multiple of 50"),
        ("zilch --score 10000 --against 0", "under 10000"),
        ("zilch --score 0 --against 0 --zilches 3", "not a number from 0"),
        ("groan --current -3", "not a number from 0"),
    ],
)
async def test_a_bad_position_is_one_line(site, words, cause):
    assert cause in await site.error("odds", *words.split())


@pytest.mark.parametrize(
    ("words", "win"),
    [
        ("--score 0 --against 0", 0.53132),
        ("--score 5000 --against 5000 --zilches 2", 0.52360),
        ("--score 3000 --against 8000 --their-zilches 0", 0.04011),
        ("15 --turn-total 400 --score 9500 --against 10000", 1),
        ("23 --turn-total 400 --score 9500 --against 10000", 0),
    ],
)
async def test_both_scores_add_the_chance_of_winning(site, words, win):
    answer = json.loads(await site.output("odds", "zilch", *words.split(), "--json"))
    without = await site.output("odds", "zilch", *words.partition("--score")[0].split(), "--json")
    assert answer["win"] == pytest.approx(win, abs=1e-5)
    assert json.loads(without).items() <= answer.items() and "win" not in without
    assert f"{win:.5f}" in await site.output("odds", "zilch", *words.split())
