"""A call that visits every screen that reads the database, and the web's pages of scores."""

from collections.abc import Iterator
from typing import NamedTuple

from door.scores import contests
from door.store.transaction import Transaction
from door.sysop import score_page
from door.sysop.score_page import PlayerTable
from scripts.bench import labels
from scripts.bench.site import NAMES, PASSWORD


class Stop(NamedTuple):
    keys: str
    words: str  # On the screen that they lead to.
    name: str = ""  # What is timed. A stop with none only leads to the next.


# For a sysop who has typed their handle. They are on the last turn of a game of Groan and of the
# Daily, and have a challenge waiting.
SCREENS = (
    Stop(PASSWORD, "******"),
    Stop("\r", labels.GROAN, "logging in to a game"),
    Stop("q", "Give up"),
    Stop("y", labels.FINAL_SCORE, "the end of a game"),
    Stop("g", labels.GROAN, "a new game"),
    Stop("r", "Rolled", "a roll"),
    Stop("m", labels.MENU, "main menu"),
    Stop("h", "Rank", "high scores"),
    Stop("m", "Rank", "high scores, one's own rank"),
    Stop("v", "Open"),
    Stop("\r", "Points fed", "another's card"),
    Stop("q", "Rank"),
    Stop("z", "Rating", "ratings"),
    Stop("c", "Master", "solo wins"),
    Stop("m", "Master", "solo wins, one's own rank"),
    Stop("d", "Days", "the Daily's season"),
    Stop("b", "Led by", "boards"),
    Stop("g", "best game"),
    Stop("l", "best game", "last season"),
    Stop("a", "all time", "all time"),
    Stop("p", "all time", "all time, last page"),
    Stop("q", labels.MENU),
    Stop("f", "champions", "champions"),
    Stop("n", "biggest wins", "biggest wins"),
    Stop("q", labels.MENU),
    Stop("c", "Points fed", "one's own card"),
    Stop("q", labels.MENU),
    Stop("n", "One-liner", "news"),
    Stop("q", labels.MENU),
    Stop("w", "on now", "who's on"),
    Stop("q", labels.MENU),
    Stop("d", "coach will play", "the Daily's game"),
    Stop("q", "Give up"),
    Stop("y", "Streak", "the Daily's result"),
    Stop("t", "against the coach", "the Daily's table"),
    Stop("q", "Streak"),
    Stop("e", "Later", "yesterday's Daily"),
    Stop("q", labels.MENU),
    Stop("e", "entrants", "an event"),
    Stop("q", labels.MENU),
    Stop("z", "Open a table", "Zilch lobby"),
    Stop("p", "Recent callers", "picking an opponent"),
    Stop("\x1b", "Open a table"),
    Stop("m", labels.ZILCH, "a Zilch table"),
    Stop("q", "Give up"),
    Stop("y", "Rematch", "resigning from it"),
    Stop("q", "Open a table"),
    Stop("q", labels.MENU),
    Stop("m", "Against", "my games"),
    Stop("n", "Page 2"),
    Stop("\r", "Ended", "a game's result"),
    Stop("q", "Page 2"),
    Stop("p", "Page 1"),
    Stop("\r", "by post?"),
    Stop("y", "Turn 1 of", "accepting a challenge"),
    Stop("p", "Leave Game"),
    Stop("l", "(Y/N)"),
    Stop("y", "Rematch", "the end of a rated game"),
    Stop("q", "Against"),
    Stop("q", labels.MENU),
    Stop("o", "SSH keys"),
    Stop("k", "Add a key", "SSH keys"),
    Stop("q", "Animation"),
    Stop("q", labels.MENU),
    Stop("s", "Kick a caller", "sysop's menu"),
    Stop("d", "Back", "the desk"),
)


def pages(tx: Transaction) -> dict[str, str]:
    """Addresses, by a name that is the same on every board."""
    return {
        "/scores": "scores",
        "/scores.json": "scores.json",
        "/scores, last season": "scores?season=last",
        "/scores, all time": "scores?season=all",
        "/scores, finding a name": f"scores?name={NAMES[0]}",
        **dict(_table_pages(tx)),
    }


def _table_pages(tx: Transaction) -> Iterator[tuple[str, str]]:
    for table in score_page.every(tx, *contests.season_named(tx, "current")):
        name, address = f"/scores, {table.title}", f"scores?table={table.key}"
        yield name, address
        if isinstance(table, PlayerTable):
            _, rows = table.page(tx, 0, 1)
            yield f"{name}, middle page", f"{address}&page={1 + rows // 2 // score_page.ROWS}"
