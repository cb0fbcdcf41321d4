"""One of the two trees that are compared, with a data directory of its own."""

import random
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from scripts.bench import site, trees
from scripts.bench.callers import DIALLED_AT_ONCE, Callers
from scripts.bench.groan_player import MOVES_IN_A_GAME, QUIET_SECONDS, ROLL, log_in
from scripts.bench.server import Server
from scripts.bench.site import Account

# As the release stores a player. The present tree gets them by upgrading that file.
_ENROL = (
    "INSERT INTO players (id, kind, board, user_number, login, name, folded_name, label,"
    " password_hash, options, joined_at)"
    """ VALUES (?1, ?3, ?4, ?5, lower(?2), ?2, lower(?2), ?2, ?6, '{"animation": false}', 0)"""
)


class Contender(NamedTuple):
    root: Path
    data_dir: Path

    def serve(self) -> AbstractContextManager[Server]:
        return site.serve(self.data_dir, root=self.root)

    def stagger_games(self, accounts: list[Account]) -> None:
        """Roll each game part of the way, or none would end in the time that a load lasts.

        On a server of its own, because the burst of keys leaves a larger heap behind.
        """
        chance = random.Random(0)
        with self.serve() as server:
            for first in range(0, len(accounts), DIALLED_AT_ONCE):
                with Callers(server.port) as callers:
                    for player in log_in(callers, accounts[first : first + DIALLED_AT_ONCE]):
                        player.press(ROLL * chance.randrange(MOVES_IN_A_GAME))
                    callers.wait_for_quiet(QUIET_SECONDS)


@contextmanager
def contenders(accounts: list[Account], bbs_user: Account) -> Iterator[list[Contender]]:
    """The release, then the present tree. Both have these players, and no games."""
    with tempfile.TemporaryDirectory(prefix="dicedoor-bench-") as name:
        directory = Path(name)
        release = Contender(
            trees.install_commit(directory / "old", trees.RELEASE), directory / "old-data"
        )
        present = Contender(trees.install_present(directory / "new"), directory / "new-data")
        _bring_up_to_date(release)
        _enrol(release.data_dir, accounts, bbs_user)
        shutil.copytree(release.data_dir, present.data_dir)
        _bring_up_to_date(present)
        yield [release, present]


def _bring_up_to_date(contender: Contender) -> None:
    """In a process that is not measured."""
    with contender.serve():
        pass


def _enrol(data_dir: Path, accounts: list[Account], bbs_user: Account) -> None:
    password_hash = site.cheap_hash()
    with closing(sqlite3.connect(data_dir / "dicedoor.db")) as db, db:
        db.executemany(_ENROL, [(*one, "account", "", "", password_hash) for one in accounts])
        db.execute(_ENROL, (*bbs_user, "bbs", site.BOARD, site.USER_NUMBER, None))
