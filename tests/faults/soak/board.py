"""Two servers, some doors and their players on one data directory, and the hand that kills."""

import asyncio
import random
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from zoneinfo import ZoneInfo

from tests.faults import auditors
from tests.faults.auditors.books import Books
from tests.faults.soak import groan_audit, post_audit, zilch_audit
from tests.faults.soak.contest_player import EVENT, EVENT_GAMES, ContestPlayer
from tests.faults.soak.groan_player import GroanPlayer
from tests.faults.soak.latecomer import Latecomer
from tests.faults.soak.lookout import Lookout
from tests.faults.soak.nodes import Door, Server
from tests.faults.soak.player import MENU
from tests.faults.soak.post_player import Accepter, Challenger
from tests.faults.soak.sysop import Sysop
from tests.faults.soak.zilch_player import ZilchPlayer

LONGEST_LULL_SECONDS = 1.4
A_MOVE_SECONDS = 0.003
KILLS_A_STRANGER = 20


class Board:
    def __init__(self, site):
        self._zone = ZoneInfo(f"Etc/GMT{time.gmtime().tm_hour - 12:+}")  # Where it is noon.
        site.configure(
            time_zone=self._zone.key,
            groan_turns=groan_audit.TURNS,
            jackpot_seed=groan_audit.SEED,
            zilch_target=zilch_audit.TARGET,
        )
        self._site = site
        servers, doors = [Server(site), Server(site)], [Door(site) for _ in range(7)]
        self._nodes = servers + doors
        self.lookout = Lookout(site)
        self.groaners = [
            GroanPlayer("Gail", servers),
            GroanPlayer("Gus", servers[::-1], is_plain=False),
            GroanPlayer("Gwen", [doors[0]]),
            GroanPlayer("Guy", [doors[1]], is_plain=False),
        ]
        self.zilchers = [
            ZilchPlayer("Zack", servers),
            ZilchPlayer("Zoe", servers[::-1]),
            ZilchPlayer("Zia", [doors[2]]),
            ZilchPlayer("Zeb", [doors[3]]),
        ]
        self.posters = [
            Challenger("Pam", servers, "Pat"),
            Accepter("Pat", [doors[4]], "Pam"),
            Challenger("Peg", [doors[5]], "Pip", asks_anybody=True),
            Accepter("Pip", servers[::-1], "Peg"),
        ]
        self.contestant = ContestPlayer("Cleo", [doors[6]], site)
        self.sysop = Sysop(site, self.contestant.retired)
        latecomers = [Latecomer(name, servers, site) for name in ("Lars", "Lena", "Lou")]
        self._players = [
            *self.groaners,
            *self.zilchers,
            *self.posters,
            self.contestant,
            *latecomers,
        ]

    @asynccontextmanager
    async def in_play(self):
        await self._site.output(
            "event", "add", EVENT, "--end", "2999-01-01", "--games", EVENT_GAMES
        )
        await self.lookout.arrive()
        async with asyncio.TaskGroup() as tasks:
            looking = tasks.create_task(self.lookout.keep_looking())
            keeping_order = tasks.create_task(self.sysop.keep_order())
            calling = [tasks.create_task(player.keep_calling()) for player in self._players]
            for player in self._players:
                await player.has_settled_in.wait()
            yield
            for player in self._players:
                player.should_stop = True
            for player in self._players:
                await player.has_finished.wait()
            await self.lookout.has_seen_off_the_dead()
            async with self.sysop.is_busy:
                for task in (looking, keeping_order, *calling):
                    task.cancel()
        self.lookout.leave()

    async def kill_at_random(self, kills, seed):
        chance = random.Random(seed)
        for number in range(kills):
            if number % KILLS_A_STRANGER == 0:
                await self._kill_a_stranger(f"Stranger{number}")
                continue
            await asyncio.sleep(chance.uniform(0, LONGEST_LULL_SECONDS))
            victim = chance.choice(self._nodes)
            await victim.be_running()
            if chance.random() < 0.7:  # Left to chance, few kills would land inside a move.
                await victim.next_key(patience=0.3)
                time.sleep(chance.uniform(0, A_MOVE_SECONDS))  # Callers read nothing meanwhile.
            await victim.kill()

    async def audit(self):
        """The problems, and some figures to show how much was put to the test."""
        for player in self._players:  # For whoever has to look into a problem.
            (self._site.directory / f"{player.name}.diary").write_text(str(player.diary))
        groans = [groan_audit.GroanAudit(player) for player in self.groaners]
        zilches = [zilch_audit.ZilchAudit(player) for player in self.zilchers]
        post = post_audit.PostAudit(
            post_audit.stored_games(self._site), {one.name: one.diary for one in self.posters}
        )
        wins = [win for audit in groans for win in audit.wins]
        fed = sum(player.card.fed for player in self.groaners)
        witnesses = (*groans, *zilches, post, self.contestant, self.sysop, self.lookout)
        problems = [problem for one in witnesses for problem in one.problems]
        with closing(sqlite3.connect(self._site.database)) as db:
            db.execute("BEGIN")  # The computers are still playing.
            books = Books(db, jackpot_seed=groan_audit.SEED, zone=self._zone)
        problems += auditors.audit(books)
        problems += groan_audit.audit_jackpot(await self.lookout.pot(), fed, wins)
        return problems, {
            "calls": sum(player.calls for player in self._players),
            "Groan games": sum(player.card.games for player in self.groaners),
            "Groan moves": sum(audit.moves for audit in groans),
            "Groan keys cut off": sum(audit.moves_cut_off for audit in groans),
            "of those, stored unseen": sum(audit.moves_stored_unseen for audit in groans),
            "points fed": fed,
            "Jackpots won": len(wins),
            "Zilch moves seen": sum(audit.moves for audit in zilches),
            "Zilch endings seen": sum(audit.games for audit in zilches),
            "returns to a Zilch seat": sum(audit.returns for audit in zilches),
            "strangers killed": len(self.lookout.deaths),
            **post.figures,
            **self.contestant.figures,
            **self.sysop.figures,
            **books.figures(),
        }

    async def _kill_a_stranger(self, name):
        """The others call back, which would hide their ghosts."""
        door = Door(self._site)
        caller, _ = await door.call(name, is_plain=True)
        await caller.sees(MENU)
        await door.kill()
        self.lookout.deaths[name] = time.monotonic()
        caller.hang_up()
