"""A player of the Daily and of a Groan event, who then comes back under a new name for more."""

import asyncio
import re
from collections import Counter

from tests.faults.auditors import moves
from tests.faults.auditors.groan import GroanReferee
from tests.faults.soak import diary
from tests.faults.soak.diary import Entry
from tests.faults.soak.groan_audit import TURNS
from tests.faults.soak.groan_player import THINKING_SECONDS, TOTALS
from tests.faults.soak.player import Player
from tests.support.ordinary_play import at_groan, key_for

EVENT, EVENT_GAMES = "Cup", 2
QUITS_EVERY = 23  # Keys.
GAME_OVER = "game over"
PLAYED = ", rank "  # The Daily, on the main menu.
WAY_TO_A_GAME = {
    "Daily: not played": "d",
    "[W] Turn by turn": "q",
    PLAYED: "e",
    "[E] Enter": "e",
    "[G] Game": "g",
}
ALL_PLAYED = "\n[V] Card, [Q] Back"
SCREENS = (*WAY_TO_A_GAME, ALL_PLAYED)
KEYS = {moves.ROLL: "R", moves.BANK: "S", moves.RESIGN: "Q"}


class ContestPlayer(Player):
    def __init__(self, name, nodes, site):
        super().__init__(f"{name}1", nodes)
        self.problems, self.figures, self.diary = [], Counter(), []
        self.retired = asyncio.Queue()  # Names that have played all that they may.
        self._site, self._family, self._generation = site, name, 1

    async def keep_calling(self):
        while not self.has_finished.is_set():
            await super().keep_calling()
            self._audit()
            self.retired.put_nowait(self.name)
            self._generation += 1
            self.name, self.diary = f"{self._family}{self._generation}", []
            if self.should_stop:
                self.has_finished.set()

    async def play(self):
        sight = await self._sees_other_than(None)
        while sight != ALL_PLAYED:
            if sight in WAY_TO_A_GAME:
                self.caller.press(WAY_TO_A_GAME[sight])
                sight = await self._sees_other_than(sight)
            else:
                sight = await self._move(sight)

    async def _move(self, totals):
        _, current, _ = totals
        is_fed_up = (len(self.diary) + self._generation) % QUITS_EVERY == 0
        key = "Q" if is_fed_up else key_for(at_groan(current)).upper()
        await asyncio.sleep(THINKING_SECONDS)
        if is_fed_up:
            await self.caller.does("q", "Give up")
        self.diary.append(Entry(key, totals, None))
        self.caller.press("y" if is_fed_up else key)
        sight = await self._sees_other_than(totals)
        self.diary[-1] = Entry(key, totals, sight if isinstance(sight, tuple) else GAME_OVER)
        return sight

    async def _sees_other_than(self, before):
        def change():
            sight = _read(self.caller.text)
            return sight != before and sight

        return await self.caller.until(change, "the result of a key")

    def _audit(self):
        """Now, before the sysop merges or forgets the name."""
        logs = self._site.sql(
            "SELECT log FROM matches JOIN seats ON match_id = matches.id"
            " JOIN players ON players.id = player_id WHERE label = ? ORDER BY match_id",
            self.name,
        )
        stored = [entry for (log,) in logs for entry in _as_told(log)]
        if len(logs) != 1 + EVENT_GAMES:
            self.problems.append(f"Contests: {self.name} had {len(logs)} games")
        if disagreement := diary.disagreement(self.diary, stored):
            self.problems.append(f"Contests: {self.name} {disagreement}")
        self.figures += diary.figures(self.diary, stored, "in contests")


def _read(text):
    """In a game, the turns left, Current and Hi-Score. Elsewhere, words that tell the screen."""
    sights = list(re.finditer("|".join([*map(re.escape, SCREENS), TOTALS.pattern]), text, re.S))
    if not (sights and text.endswith("Help: ")):
        return None
    if sights[-1][0] in SCREENS:
        return sights[-1][0]
    current, saved, turns = map(int, sights[-1].groups())
    return (turns, current, saved) if turns else None


def _as_told(log):
    referee = GroanReferee(TURNS)
    for move in moves.read(log):
        before = referee.position()
        referee.follow(move)
        yield Entry(KEYS[move.letter], before, GAME_OVER if referee.is_over else referee.position())
