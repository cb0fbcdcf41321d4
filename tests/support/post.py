"""Callers who play Zilch by post."""

from datetime import date, timedelta

TURN = r"Turn {} of 5"


async def challenge(caller, name=""):
    """From the main menu. With no name, anybody."""
    await caller.does("zp", "Opponent:")
    await caller.does(f"{name}\r", TURN.format(1))


async def accept(caller):
    """The first in My games, from the main menu."""
    await caller.does("m\r", "by post\\?")
    caller.press("y")


async def play_turns(site, caller, roll, turns=range(1, 6)):
    """Banks all that the roll scores, on each of these turns of a visit."""
    for turn in turns:
        await caller.sees("Your turn")
        await caller.sees(TURN.format(turn))
        site.load_dice(roll)
        await caller.does("r", f"rolled {' '.join(roll)}")
        await caller.does("asy", "banked")  # The Y is for a last turn that loses.


def age_by_days(site, match_id, days):
    """As if its present wait had begun so long ago, and somebody had called on every day since."""
    seconds = days * 86_400
    for back in reversed(range(int(days) + 2)):
        day = date.today() - timedelta(back)
        site.sql("INSERT OR IGNORE INTO call_days (day) VALUES (?)", str(day))
    site.sql(
        "UPDATE matches SET due_at = due_at - ?1, waiting_since = waiting_since - ?1,"
        " waiting_day = 0 WHERE id = ?2",
        *(seconds, match_id),
    )
