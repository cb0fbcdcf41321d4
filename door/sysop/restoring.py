"""`dicedoor restore`: putting a backup in the database's place.

Play goes back to how it was. Access does not: browsers are signed out, and newer passwords, keys,
bans and secrets are carried over from the file that is replaced, if that can be read.
"""

import asyncio
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from door import files, progress
from door.errors import DoorError
from door.matches import deadlines
from door.players import players
from door.players.players import Identity
from door.plugin import Games
from door.rules.dice import fair_dice
from door.scores import calendar, jackpot, opening
from door.settings import Settings
from door.store import backups, database, schema
from door.store.transaction import Transaction
from door.sysop import bans, flags, wiring
from door.sysop.asking import confirm
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.text import counted, printable

MOST_NAMED = 10
KEPT = "Newer passwords, SSH keys, bans and league secrets are kept. Every browser is signed out."
UNREADABLE = (
    "The present database cannot be read, so nothing is carried over from it. Passwords and bans "
    "go back to how they were, and whoever was forgotten since comes back. "
    "Every browser is signed out."
)
_EVENTS_SQL = "SELECT begins_at, name FROM contests WHERE kind = 'event'"
_COUNTED_SQL = {
    "finished game": "SELECT count(*) FROM matches WHERE ended_at NOT NULL",
    "strike": "SELECT count(*) FROM results WHERE set_aside = 'struck'",
    "void": "SELECT count(*) FROM matches WHERE voided_at NOT NULL",
}


class WayIn(NamedTuple):
    """A row of players, with the access of the player that it leads to."""

    id: int
    identity: Identity
    login: str
    real_name_hash: str
    joined_at: float
    label: str
    merged_into: int | None
    password_hash: str | None
    is_sysop: bool
    is_banned: bool

    def is_same_as(self, other: "WayIn") -> bool:
        """An id alone is not enough: an earlier restore may have given it out again."""
        is_same_name = (self.identity.kind, self.login) == (other.identity.kind, other.login)
        return self.joined_at == other.joined_at or is_same_name

    @property
    def player_id(self) -> int:
        return self.merged_into or self.id

    @property
    def is_forgotten(self) -> bool:
        return not self.login


def restore(
    source: Path, data_dir: Path, settings: Settings, games: Games, ask: Callable[[list[str]], None]
) -> Path | None:
    """Returns where the old database is kept. `ask` is told what will happen, and may refuse."""
    path = data_dir / database.FILE_NAME
    with backups.working_copy(source, path) as draft:
        with _up_to_date(draft, settings, games) as restored, ExitStack() as reading:
            for table in ("calls", "processes", "sessions"):
                restored.run(f"DELETE FROM {table}")
            calendar.excuse_last_day(restored)
            deadlines.restart_waits(restored)
            present = _read_present(path, settings, games, reading)
            with progress.stage("Comparing the two"):
                if present:
                    outcome = [*_what_goes_back(present, restored), KEPT]
                    _carry_over(present, restored)
                else:
                    outcome = [UNREADABLE]
        if path.exists():
            ask(outcome)
        return backups.swap_in(draft, path)


@contextmanager
def _up_to_date(copy: Path, settings: Settings, games: Games) -> Iterator[Transaction]:
    with database.opened(copy) as db:
        tx = Transaction(db, settings, fair_dice, games)
        with schema.changing(db), progress.stage("Upgrading the copy"):
            schema.migrate(db)
            opening.set_up(tx)
        tx.run("BEGIN IMMEDIATE")
        yield tx
        db.commit()


def _read_present(
    path: Path, settings: Settings, games: Games, stack: ExitStack
) -> Transaction | None:
    """Read the present database through a copy, as it may need upgrading and must not change."""
    try:
        copy = stack.enter_context(backups.working_copy(path, path.with_suffix(".present")))
    except backups.CannotWrite:
        raise
    except DoorError:
        return None
    return stack.enter_context(_up_to_date(copy, settings, games))


def _ways_in(tx: Transaction) -> dict[int, WayIn]:
    rows = tx.rows(
        "SELECT own.kind, own.name, own.board, own.user_number, own.id, own.login,"
        " own.real_name_hash, own.joined_at, own.label, own.merged_into,"
        " coalesce(own.password_hash, reached.password_hash), reached.is_sysop,"
        " reached.is_banned FROM players AS own"
        " JOIN players AS reached ON reached.id = coalesce(own.merged_into, own.id)"
        " WHERE own.guest_of IS NULL"
    )
    return {row[4]: WayIn(row[4], Identity(*row[:4]), *row[5:]) for row in rows}


def _pairs(present: Transaction, restored: Transaction) -> Iterator[tuple[WayIn, WayIn | None]]:
    """Each way in as it is now, paired with how it is in the backup, if it is there."""
    then = _ways_in(restored)
    by_login = {
        (one.identity._replace(name=one.login), one.real_name_hash): one for one in then.values()
    }
    for now in _ways_in(present).values():
        was = then.get(now.id)
        if not (was and was.is_same_as(now)):
            was = by_login.get((now.identity._replace(name=now.login), now.real_name_hash))
        yield now, was


def _carry_over(present: Transaction, restored: Transaction) -> None:
    pairs = list(_pairs(present, restored))
    parts: defaultdict[int, dict[int, WayIn]] = defaultdict(dict)
    for now, was in pairs:
        if was:
            parts[now.player_id][was.player_id] = was
    for now, was in pairs:
        if was and not (now.is_forgotten or was.is_forgotten):
            _keep_access(present, restored, now, was, list(parts[now.player_id].values()))
        elif now.is_banned and not was:  # A newcomer, whom their BBS would let straight back in.
            newcomer = now.identity._replace(name=now.login)
            player_id = players.enrol(restored, newcomer, now.password_hash, now.real_name_hash).id
            players.set_name(restored, player_id, now.identity.name)
            bans.ban_player(restored, player_id)
    for table in ("address_bans", "boards"):
        for row in present.rows(f"SELECT * FROM {table}"):
            slots = ", ".join("?" * len(row))
            restored.run(f"INSERT OR REPLACE INTO {table} VALUES ({slots})", *row)


def _keep_access(
    present: Transaction, restored: Transaction, now: WayIn, was: WayIn, parts: list[WayIn]
) -> None:
    """`parts` are the backup's players since merged into this one. None gets another's keys."""
    if was.password_hash and now.password_hash:
        restored.run("UPDATE players SET password_hash = ? WHERE id = ?", now.password_hash, was.id)
    query = "SELECT key, comment FROM ssh_keys WHERE player_id = ?"
    keys = present.rows(query, now.player_id)
    if len(parts) > 1:
        keys = [key for key in restored.rows(query, was.id) if key in keys]
    restored.run("DELETE FROM ssh_keys WHERE player_id = ?", was.id)
    if was.player_id == was.id:
        for key in keys:
            restored.run("INSERT INTO ssh_keys VALUES (?, ?, ?)", was.id, *key)
    if was.is_sysop and not now.is_sysop:
        restored.run("UPDATE players SET is_sysop = 0 WHERE id = ?", was.player_id)
    if now.is_banned and not any(part.is_banned for part in parts):
        bans.ban_player(restored, was.player_id)


def _what_goes_back(present: Transaction, restored: Transaction) -> Iterator[str]:
    every = list(_pairs(present, restored))
    pairs = [(now, was) for now, was in every if was and not was.is_forgotten]
    living = [(now, was) for now, was in pairs if not now.is_forgotten]
    named = {
        "Forgotten players come back, to be forgotten again": [
            was.label for now, was in pairs if now.is_forgotten
        ],
        "Players who joined since are lost": [
            now.label for now, was in every if not (was or now.is_banned or now.is_forgotten)
        ],
        "Merges are undone": [
            was.label for now, was in living if now.merged_into and not was.merged_into
        ],
        "Names go back": [
            f"{now.label} to {was.label}"
            for now, was in living
            if now.identity.name != was.identity.name
        ],
        "Bans that were lifted come back": [
            *(was.label for now, was in living if was.is_banned and not now.is_banned),
            *(one for (one,) in _only_in(restored, present, "SELECT subnet FROM address_bans")),
        ],
        "Events are lost": [name for _, name in _only_in(present, restored, _EVENTS_SQL)],
    }
    for what, names in named.items():
        more = f", and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        if names:
            yield f"{what}: {', '.join(names[:MOST_NAMED])}{more}."
    for noun, query in _COUNTED_SQL.items():
        if (lost := present.value(query) - restored.value(query)) > 0:
            yield f"{counted(lost, noun)} will be lost."
    if jackpot.pot(present) != jackpot.pot(restored):
        yield f"The Jackpot goes from {jackpot.pot(present)} back to {jackpot.pot(restored)}."


def _only_in(one: Transaction, other: Transaction, query: str) -> list[tuple[str, ...]]:
    return sorted(set(one.rows(query)) - set(other.rows(query)))


def _restore_flags(command: Parser) -> None:
    command.add_argument("file", type=Path, metavar="FILE")
    flags.asking(command)


@flags.given_by(_restore_flags)
async def run(args: Namespace) -> None:
    directory = wiring.data_dir(args)
    files.create_data_dir(directory)
    settings = wiring.load_settings(args)

    def ask(outcome: list[str]) -> None:
        print(*map(printable, outcome), sep="\n")
        confirm(args, f"Replace the database in {directory} with {args.file}")

    with files.holding(directory, alone=True), wiring.explaining(args.file):
        kept = await asyncio.to_thread(restore, args.file, directory, settings, args.games, ask)
    async with wiring.existing_store(args) as store:
        await publish(store)
    print(f"Restored {args.file}." + (f" The database that was there is in {kept}" if kept else ""))
