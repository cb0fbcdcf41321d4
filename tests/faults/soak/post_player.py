"""Players of Zilch by post, in plain mode. Each has one opponent, and one game at a time."""

import asyncio
import re
import time

from tests.faults.soak.diary import Entry
from tests.faults.soak.player import MENU, Player
from tests.faults.soak.post_audit import ACCEPT, CHALLENGE, RESIGN
from tests.faults.soak.zilch_player import STATUS, TOO_MANY

THINKING_SECONDS = 0.05
LOOKING_SECONDS = 0.3
STALLED_SECONDS = 60
RESIGNS_EVERY = 61  # Keys.
PROMPT = r"[^\0]*\n\[\S+\] [^:]*Help: $"
LOBBY, TABLE, MY_GAMES = "Open a table", "Scores:", "MY GAMES"
SCORES = r"Scores: \w+ (\d+)[^;]*; \w+ (\d*)"  # One who has yet to accept has none.
WHOSE_TURN = "Your turn|'s turn|Not yet answered|GAME OVER|YOU WIN"
UNFINISHED = "your move|their move|challenge|unanswered"


class PostPlayer(Player):
    def __init__(self, name, nodes, opponent):
        super().__init__(name, nodes)
        self.diary = []
        self._opponent = opponent
        self._moved_at = None

    async def play(self):
        await self.caller.sees(MENU + PROMPT)
        self._moved_at = self._moved_at or time.monotonic()
        while True:  # Even when finished, as the opponent may not be.
            standing = await self._find_game()
            if standing in ("your move", "challenge"):
                await (self._accept() if standing == "challenge" else self._go("\r", TABLE))
                await self._visit()
            await self._go("q", MENU)
            await self._at_the_menu(has_game=bool(standing))
            waited = time.monotonic() - self._moved_at
            assert self.has_finished.is_set() or waited < STALLED_SECONDS, "Nothing to play"
            await asyncio.sleep(LOOKING_SECONDS)

    async def _at_the_menu(self, has_game):
        raise NotImplementedError

    async def _find_game(self):
        """Light its row in My games, and say how it stands."""
        await self._go("m", MY_GAMES)
        rows = re.findall(r"(?m)^[> ] Zilch.*", self.caller.text)
        for number, row in enumerate(rows):
            if found := re.search(rf"({UNFINISHED}) .*(?:{self._opponent}|Anybody)", row):
                for _ in range(number):
                    await self._go("+", "> Zilch")
                return found[1]
        return None

    async def _accept(self):
        await self.caller.does("\r", rf"Play {self._opponent} at Zilch by post\?")
        await self._send(Entry(ACCEPT), "y", TABLE)

    async def _visit(self):
        """Banking all that may be banked, so that many games need a second visit."""
        while re.findall(WHOSE_TURN, paper := self._paper())[-1] == "Your turn":
            status = " ".join(re.findall(STATUS, paper)[-1].split())
            scores = tuple(int(one or 0) for one in re.findall(SCORES, paper)[-1])
            if self._is_fed_up():
                await self._resign(scores)
                return
            if status.startswith(("Nothing", "All")):
                await self._send(Entry("A", scores), "a", r"(Selected \d+) ")
            else:
                key = "S" if status.startswith("Selected") and "more to" not in status else "R"
                await self._send(
                    Entry(key, scores), key, rf"{self.name} ((?:kept|rolled|banked).*)\r"
                )
            await asyncio.sleep(THINKING_SECONDS)
        await self._go("q", f"(?:{MY_GAMES}|{LOBBY})")

    def _is_fed_up(self):
        """Never a challenger, who cannot resign until somebody has accepted."""
        return False

    async def _resign(self, scores):
        await self.caller.does("p", "Leave Game")
        await self.caller.does("l", "Y/N")
        await self._send(Entry(RESIGN, scores), "y", "GAME OVER")
        await self._go("q", MY_GAMES)

    def _paper(self):
        """Up to the last prompt, as more may be on its way."""
        return self.caller.paper.rpartition("Help: ")[0]

    async def _send(self, entry, keys, answer):
        """What they were told is the answer's group, if it has one."""
        self.diary.append(entry._replace(told=None))
        self.caller.press(keys)
        found = await self.caller.sees(answer)
        self.diary[-1] = entry._replace(told="".join(found.groups()))
        self._moved_at = time.monotonic()
        await self.caller.sees(answer + PROMPT)

    async def _go(self, keys, words):
        await self.caller.does(keys, words + PROMPT)


class Challenger(PostPlayer):
    def __init__(self, *args, asks_anybody=False):
        super().__init__(*args)
        self._typed = "" if asks_anybody else self._opponent

    async def _at_the_menu(self, has_game):
        if has_game:
            return
        if self.should_stop and self.diary:
            self.has_finished.set()
            return
        await self._go("z", LOBBY)
        await self.caller.does("p", "Opponent:")
        try:
            await self._send(Entry(CHALLENGE), f"{self._typed}\r", f"(?:{TABLE}|{TOO_MANY})")
        finally:  # The line may drop between a refusal and its prompt.
            if is_refused := TOO_MANY in self.caller.text:
                self.diary.pop()
        if not is_refused:
            await self._visit()
        await self._go("q", MENU)


class Accepter(PostPlayer):
    def _is_fed_up(self):
        return len(self.diary) % RESIGNS_EVERY == 0

    async def _at_the_menu(self, has_game):
        if self.should_stop and not has_game:
            self.has_finished.set()
