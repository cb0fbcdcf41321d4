"""Getting callers to a Zilch table."""

import asyncio

# Callers who join in turn take these seats. Play follows the seats, not the order of joining.
JOINING_ORDER = (2, 8, 3, 9, 1, 7, 4, 10, 0, 6, 5, 11)


async def all_see(callers, pattern):
    await asyncio.gather(*(caller.sees(pattern) for caller in callers))


async def seat(callers):
    for caller in callers:
        await caller.does("zj", "Waiting for players|players seated")


async def start(site, callers):
    """With the first caller to play first. Returns them all in the order of play."""
    await seat(callers)
    places = sorted(JOINING_ORDER[: len(callers)])
    first = places.index(JOINING_ORDER[0])
    site.load_dice(str(first + 1))
    await callers[0].does("s", "Your turn")
    await all_see(callers[1:], "'s turn")
    return [callers[JOINING_ORDER.index(place)] for place in places[first:] + places[:first]]


async def bank(site, caller, roll):
    await caller.sees("Your turn")
    site.load_dice(roll)
    await caller.does("r", f"rolled {' '.join(roll)}")
    await caller.does("asy", "banked")  # The Y is for a last turn that loses.
