"""Who's on, on every node."""

from door.players import presence
from door.text import counted
from door.ui.kit.hints import Hint, Hints
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value
from door.ui.listing import MOST_ROWS, PlayerListing

COLUMNS = (
    Column("Player", 28, strong, is_pinned=True),
    Column("Doing", 20, value),
    Column("Line", 8),
    Column("Minutes", 7, is_number=True),
)


def who_sheet(
    count: int, callers: list[presence.OnlinePlayer], player_id: int | None = None
) -> Sheet:
    ids = [caller.player_id for caller in callers]
    return Sheet(
        "Who's on",
        f"{counted(count, 'player')} on now",
        COLUMNS,
        [(caller.name, caller.activity, caller.line, caller.minutes) for caller in callers],
        marked_row=ids.index(player_id) if player_id in ids else None,
    )


class WhosOn(PlayerListing):
    async def enter(self) -> None:
        count, callers = await self.store.read(presence.excerpt, self.start, MOST_ROWS)
        self.total, self.player_ids = count, [caller.player_id for caller in callers]
        self.sheet = who_sheet(count, callers, self.call.player.id)

    def own_hints(self) -> Hints:
        return (Hint("R", "Refresh"), *super().own_hints())

    async def press(self, key: str) -> None:
        await (self.enter() if key == "R" else super().press(key))
