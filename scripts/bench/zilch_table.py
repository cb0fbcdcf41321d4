"""Ordinary play at one Zilch table, and when each of its moves reached each of its screens."""

import math
from collections.abc import Iterable, Iterator

from door.games.zilch.rules import turns
from door.games.zilch.rules.table import Phase, Table
from door.games.zilch.screens import words
from door.games.zilch.screens.cameras import TABLE_TOP
from door.store.transaction import Transaction
from door.store.zilch import codec, lobby, tables
from door.term import cells
from scripts.bench import recording
from scripts.bench.callers import Caller
from scripts.bench.site import Site

ROLL, SELECT_BEST, STOP = b"r", b"a", b"s"
STOPS_AT = 350
# The latest deed and the turn's total. Neither the clock nor the banner is on these rows.
TELLING_ROWS = (TABLE_TOP + 1, TABLE_TOP + 8)


def start_games(tx: Transaction, parties: Iterable[Iterable[int]]) -> list[int]:
    table_ids = []
    for host, *guests in parties:
        table_id = lobby.open_table(tx, host).id
        for guest in guests:
            lobby.join(tx, guest, table_id)
        table_ids.append(tables.start(tx, table_id, host).id)
    return table_ids


class BenchTable:
    """Acts as one, by pressing keys on the line of whoever has the dice."""

    def __init__(self, site: Site, table_id: int, callers_by_player: dict[int, Caller]) -> None:
        self.presses: list[float] = []
        self._site = site
        self._id = table_id
        self._callers = callers_by_player
        self._states: list[Table] = []  # Before each press.

    def next_key(self) -> bytes:
        table = self._load()
        self._states.append(table)
        if not table.turn.dice:
            return ROLL
        if not table.turn.selected:
            return SELECT_BEST
        return STOP if table.turn.total >= STOPS_AT and not turns.points_missing(table) else ROLL

    def press(self, keys: bytes) -> None:
        table = self._states[-1]
        caller = self._callers[table[table.current].player]
        caller.press(keys)
        self.presses.append(caller.presses[-1])

    def waits(self) -> Iterator[tuple[float, float]]:
        """When each key was pressed, and how long until the last screen told of its outcome."""
        screens = [list(recording.rows(caller, TELLING_ROWS)) for caller in self._callers.values()]
        outcomes = [*self._states[1:], self._load()]
        for pressed, before, after in zip(self.presses, self._states, outcomes, strict=True):
            if after == before:  # Not even committed by the time of the next key.
                yield pressed, math.inf
            else:
                yield (
                    pressed,
                    max(_shown_at(after, screen, pressed) for screen in screens) - pressed,
                )

    def _load(self) -> Table:
        ((state,),) = self._site.rows("SELECT state FROM zilch_tables WHERE id = ?", self._id)
        table = codec.decode(state)
        if table.phase is not Phase.PLAYING:
            raise SystemExit("A game of Zilch ended during the load. Give fewer --seconds.")
        return table


def _shown_at(table: Table, screen: list[tuple[float, str]], since: float) -> float:
    deed = cells.words(words.happened(table.happenings[-1]))
    total = cells.words(words.turn_status(table, None))
    showings = (at for at, text in screen if at >= since and deed in text and total in text)
    return next(showings, math.inf)
