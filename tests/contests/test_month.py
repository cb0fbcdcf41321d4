"""A month on a door-only board whose callers never overlap, held to an independent reckoning.

It is March 2041, whose last day is also the change to summer time.
"""

import random
import re
from collections import Counter
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.contests import reckoning
from tests.faults.soak.nodes import Door

DAYS = [date(2041, 3, 1) + timedelta(number) for number in range(33)]
# The hour of each one's call, the points at which they save, and the chance that they call.
CALLERS = {
    "Ann": (0, 10, 1.0),
    "Bob": (8, 20, 0.7),
    "Cy": (13, 30, 0.4),
    "Di": (19, 15, 0.8),
    "Eddie": (22, 40, 0.8),  # Ed's second handle.
    "Ed": (23, 25, 0.7),
}
DI_IS_AWAY, BOARD_IS_DOWN, MERGE = DAYS[5:10], DAYS[13:17], DAYS[19]
ZILCH_ROLLS = {500: "555234", 600: "666234", 1000: "111234"}
NOTICE = (
    r"The Cup has paired you with \w+\.|You were late against [^.]+\."
    r"|(?<!The )Cup: (?:you|\w+ r)[^.]+\."
)
PROMPT = r"[^\0]*Help: $"
MENU = "Hall of Fame" + PROMPT


class Month:
    def __init__(self, site, clock):
        self.site, self.clock, self.chance = site, clock, random.Random(1)
        self.books, self.last_played, self.titles = reckoning.Reckoning(), {}, Counter()
        self.know_of_the_end = set()

    async def call(self, name, day):
        books, (hour, saves_at, _) = self.books, CALLERS[name]
        moment = datetime.combine(day, time(hour, 10 + DAYS.index(day)), ZoneInfo("Europe/London"))
        self.clock.set(f"{moment:%Y-%m-%d %H:%M}")
        self.site.load_dice(*[ZILCH_ROLLS[reckoning.DOORS_TURN]] * books.call(moment))
        if name in books.members:
            books.pair()
        caller, process = await Door(self.site).call(name, is_plain=True)
        self.caller = caller
        if day.month == 4 and name not in self.know_of_the_end:
            self.know_of_the_end.add(name)
            await caller.sees("Season 2041-03 is over" + PROMPT)
            caller.press("x")
        await caller.sees(r"The Daily: not played today" + PROMPT)
        await self._is_told_of_the_last_daily(name, day)
        owed = books.tell(name)
        await self._plays_the_daily(name, day, saves_at)
        await self._plays_in_the_cup(name)
        caller.hang_up()
        await process.wait()
        said = " ".join(caller.paper.split())
        assert sorted(re.findall(NOTICE, said)) == sorted(owed + books.tell(name)), (name, day)
        self.titles.update((name, one) for one in set(re.findall(r"You won (\w+) in season", said)))

    async def _is_told_of_the_last_daily(self, name, today):
        if day := self.last_played.get(name):
            books, is_recent = self.books, today - day == timedelta(1)
            when = "yesterday's Daily" if is_recent else f"the Daily of {day}"
            told = f"You came {books.place(day, name)} of {len(books.dailies[day])} in {when},"
            await self.caller.sees(r"\s+".join(f"{told} for {books.points(day, name)} p".split()))

    async def _plays_the_daily(self, name, day, saves_at):
        rolls = ["".join(self.chance.choices("12345612G", k=3)) for _ in range(20)]
        score, own_rolls = reckoning.groan_turn(rolls, saves_at)
        par, coachs_rolls = reckoning.groan_turn(rolls, reckoning.COACH_SAVES_AT)
        self.books.dailies[day][name], self.last_played[name] = (score, par), day
        self.site.load_dice(*rolls[: max(own_rolls, coachs_rolls)])
        await self.caller.does(
            "d" + "r" * own_rolls + "s" * bool(score),
            rf"Final score {score}\. On the same dice the coach made {par}\.[^\0]*"
            rf"Streak {self.books.streak(name)} day{PROMPT}",
        )
        await self.caller.does("q", MENU)

    async def _plays_in_the_cup(self, name):
        books, caller = self.books, self.caller
        await caller.does("zu", "A win is 3" + PROMPT)
        if name not in books.members:
            await caller.does("j", r"(?:You are in|Your move|Waiting for)" + PROMPT)
            books.members.append(name)
        while True:
            books.pair()
            games = books.playing(name)
            if not (waiting := [one for one in games if one.names[one.mover] == name]):
                break
            await caller.does("g", "Your turn" + PROMPT)
            seated = list(re.findall(r"Scores: (\w+) [^;]*; (\w+)", caller.text)[-1])
            game = min((one for one in waiting if one.names == seated), key=lambda g: g.moved_at)
            while not game.season and game.names[game.mover] == name:
                await self._visits(name, game)
            await caller.does("q", "A win is 3" + PROMPT)
        await caller.does("qq", MENU)

    async def _visits(self, name, game):
        points, turns = self.chance.choice(list(ZILCH_ROLLS)), reckoning.TURNS_A_VISIT
        banked = self.caller.paper.count(f"{name} banked")
        self.site.load_dice(*[ZILCH_ROLLS[points]] * turns)
        self.books.play(game, points)
        self.caller.press("rasy" * turns)  # The Y is for a last turn that loses.
        await self.caller.until(
            lambda: self.caller.paper.count(f"{name} banked") >= banked + turns, "a whole visit"
        )

    async def has_the_same_tables(self, season):
        for name, key, owed in (
            ("cup", "scores", self.books.cup_table(season)),
            ("daily", "season_scores", self.books.daily_table(season)),
        ):
            rows = (await self.site.scores(name, "--season", season))[key]
            assert {row["name"]: row["score"] for row in rows} == owed, name

    def pairings(self):
        names = "SELECT label FROM seats JOIN players ON id = player_id WHERE match_id = ?"
        return [
            [name for (name,) in self.site.sql(f"{names} ORDER BY place", match_id)]
            for (match_id,) in self.site.sql("SELECT id FROM matches WHERE pace = 'cup' ORDER BY 1")
        ]


@pytest.mark.timeout(900)
async def test_tables_pairings_and_notices(site, clock):
    site.configure(time_zone="Europe/London", groan_turns=1, zilch_target=reckoning.TARGET)
    month = Month(site, clock)
    books = month.books
    for day in (day for day in DAYS if day not in BOARD_IS_DOWN):
        if day == MERGE:
            await site.output("merge", "Eddie", "Ed", "--yes")
            books.merge("Eddie", "Ed")
            month.last_played.pop("Ed")  # Which of the two he was last told of is not reckoned.
        for name, (_, _, keenness) in CALLERS.items():
            is_away = (name == "Di" and day in DI_IS_AWAY) or (name == "Eddie" and day >= MERGE)
            if not is_away and (day in (DAYS[0], DAYS[-1]) or month.chance.random() < keenness):
                await month.call(name, day)
        assert month.pairings() == [game.names for game in books.games], day
        if day.day % 10 == 0:
            await month.has_the_same_tables("2041-03")

    for season in ("2041-03", "2041-04"):
        await month.has_the_same_tables(season)
    for day in (DAYS[0], DAYS[11], DAYS[30]):
        rows = (await site.scores("daily", "--day", day))["scores"]
        assert {row["name"]: (row["score"], row["par"]) for row in rows} == books.dailies[day]
        assert [row["margin"] for row in rows] == sorted(books.margins(day).values())[::-1]
    tables = {"Cup": books.cup_table("2041-03"), "Daily": books.daily_table("2041-03")}
    assert {won: times for won, times in month.titles.items() if won[1] in tables} == {
        (name, of): 1
        for of, table in tables.items()
        for name in table
        if table[name] == max(table.values())
    }
    assert books.happened["late visits"] and books.happened["ties"], books.happened
    assert "Cup: points from each game" in (site.data_dir / "bulletins/cup.asc").read_text("cp437")
    assert (await site.scores("--all-time"))["scores"] == []
    assert (await site.scores())["jackpot"] == 100
    await site.passes_check()
