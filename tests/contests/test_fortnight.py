"""Two weeks on a door-only board, against a reckoning that shares no code with the door.

They run through the end of March 2041, whose last day is also the change to summer time.
"""

import hashlib
import hmac
import random
import re
from collections import Counter
from datetime import date, timedelta
from itertools import takewhile

import pytest

from tests.support.hosts import door_caller

TURNS, SEED = 3, 100
DAYS = [str(date(2041, 3, 24) + timedelta(number)) for number in range(14)]
# When each calls, how many rolls they make before saving, and the chance that they call at all.
CALLERS = {
    "Ann": ("00:10", 1, 1.0),
    "Bob": ("08:00", 2, 0.8),
    "Cy": ("13:00", 3, 0.6),
    "Di": ("19:00", 2, 0.8),
    "Ed": ("23:50", 4, 0.9),
}
NOBODY_CALLS = DAYS[10]


def dice(secret, turns_left, roll):
    digest = hmac.new(secret, f"1:{turns_left}:{roll}".encode(), hashlib.sha256).hexdigest()
    return [int(digest, 16) // 8**die % 8 + 1 for die in range(3)]


def reckon_game(secret, rolls_a_turn, turns_played):
    """The keys to press, and the score that they make."""
    keys, current, saved = "", 0, 0
    for turns_left in range(TURNS, TURNS - turns_played, -1):
        for roll in range(rolls_a_turn):
            keys, faces = keys + "r", dice(secret, turns_left, roll)
            if groans := faces.count(7):
                current, saved = current * (groans == 1), saved * (groans < 3)
                break
            numbers = sum(face for face in faces if face < 7)
            current += SEED if faces == [8] * 3 else numbers * (3 if len(set(faces)) == 1 else 1)
        else:
            keys, current, saved = keys + "s", 0, saved + current
    return keys, saved


def flowing(caller):
    return " ".join(caller.raw.decode("cp437").split())


@pytest.mark.timeout(300)
async def test_tables_points_streaks_and_news(site, clock):
    chance = random.Random(4)
    scores, pars, last_played, titles_told = {day: {} for day in DAYS}, {}, {}, Counter()

    def points(day, name):
        own = scores[day][name]
        return 1 + sum(other < own for other in scores[day].values()) + (own > pars[day])

    def streak(name, day):
        called = [one for one in DAYS[DAYS.index(day) :: -1] if one != NOBODY_CALLS]
        return len(list(takewhile(lambda one: name in scores[one], called)))

    for day in (day for day in DAYS if day != NOBODY_CALLS):
        for name, (hour, rolls, keenness) in CALLERS.items():
            if chance.random() > keenness:
                continue
            clock.set(f"{day} {hour}")
            caller = await door_caller(site, name, ansi=0)
            await caller.sees(r"The Daily: not played today[^\0]*Help:")
            if earlier := last_played.get(name):
                when = (
                    "yesterday's Daily"
                    if earlier == DAYS[DAYS.index(day) - 1]
                    else f"the Daily of {earlier}"
                )
                rank = 1 + sum(other > scores[earlier][name] for other in scores[earlier].values())
                told = f"You came {rank} of {len(scores[earlier])} in {when}"
                await caller.sees(r"\s+".join(f"{told}, for {points(earlier, name)} point".split()))
            titles_told[name] += "You won Daily in season 2041-03!" in flowing(caller)
            await caller.does("d", "Turns Left 3")
            [(secret, pars[day])] = site.sql("SELECT secret, par FROM contests WHERE name = ?", day)
            hangs_up = name == "Di" and chance.random() < 0.4
            keys, scores[day][name] = reckon_game(secret, rolls, 1 if hangs_up else TURNS)
            last_played[name] = day
            await caller.does(keys, "Turns Left 2" if hangs_up else r"To share:[^\0]*Help:")
            if not hangs_up:
                assert f"Final score {scores[day][name]} Par {pars[day]}:" in flowing(caller)
                assert re.search(rf"Streak {streak(name, day)} day", flowing(caller))
            caller.hang_up()
            await caller.process.wait()

    clock.set("2041-05-20 09:00")
    for day in (DAYS[0], DAYS[7], DAYS[-1]):
        answer = await site.scores("daily", "--day", day)
        assert ({row["name"]: row["score"] for row in answer["scores"]}, answer["par"]) == (
            scores[day],
            pars[day],
        )
    for season in ("2041-03", "2041-04"):
        expected = Counter()
        for day in (day for day in DAYS if day.startswith(season)):
            expected.update({name: points(day, name) for name in scores[day]})
        table = (await site.scores("daily", "--season", season))["season_scores"]
        assert {row["name"]: row["score"] for row in table} == expected
        if season == "2041-03":
            assert +titles_told == {table[0]["name"]: 1} and table[0]["score"] == max(
                expected.values()
            )
    assert re.search(r"2041-04 +Daily", (site.data_dir / "bulletins/fame.asc").read_text("cp437"))
    assert (await site.scores())["scores"] == [] and (await site.scores())["jackpot"] == SEED
    await site.passes_check()
