"""`dicedoor notify`: giving what is in the outbox to the sysop's `notify_command`.

A door or a server starts this in the background, so that no caller waits for it, and a door can
exit. A lock lets only one send at a time. A notice leaves the outbox once its command has ended.
"""

import asyncio
import json
import logging
import os
import subprocess
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from door import files
from door.errors import DoorError
from door.log import UNLESS_RECENT, start_logging
from door.players import players
from door.scores import outbox
from door.scores.opening import open_store
from door.scores.outbox import Occasion
from door.store.store import Store
from door.store.transaction import Transaction
from door.sysop import dispatch, flags, wiring
from door.sysop.flags import Parser
from door.system import launching, locks

SECONDS_ALLOWED = 10
LOCK_NAME = "notify.lock"
_SENTENCES: dict[str, str] = {
    Occasion.MOVE: "{player}, it is your move against {other} at {game}.",
    Occasion.CHALLENGE: "{other} challenges {player} to {game}.",
    Occasion.RESULT: "{game} result: {scores}.",
    Occasion.JACKPOT: "{player} won the Jackpot of {points}.",
    Occasion.TITLE: "{player} won {title}.",
}

log = logging.getLogger(__name__)


def _notify_flags(command: Parser) -> None:
    command.add_argument(
        "--test", action="store_true", help="run it once with a sample, and show what it prints"
    )


@flags.given_by(_notify_flags)
async def run(args: Namespace) -> None:
    directory, settings = wiring.data_dir(args), wiring.load_settings(args)
    if not settings.notify_command:
        raise DoorError("There is no notify_command in dicedoor.toml. See: dicedoor config")
    if not dispatch.may_run_the_command(directory):
        raise DoorError(f"{dispatch.NOT_BY_ROOT} Run this as the BBS's user.")
    if args.test:
        sample = {"id": 0, "kind": "test", "text": "This is a test from Groan & Zilch.", "to": []}
        if failure := _run_command(settings.notify_command, sample, directory, output=None):
            raise DoorError(f"notify_command {failure}.")
        print("The command was given the sample, and ended with status 0.")
        return
    async with open_store(directory, settings, args.games, create=False) as store:
        start_logging(directory)
        # Look again after freeing the lock: a sender that found it held has left its work to us.
        while await store.read(outbox.is_waiting) and await _send_all(store):
            pass


async def _send_all(store: Store) -> bool:
    """Returns False if another process is sending already."""
    path = store.data_dir / LOCK_NAME
    files.create(path)
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if not locks.try_lock(descriptor, alone=True):
            return False
        while found := await store.read(_oldest):
            notice_id, notice = found
            command, directory = store.settings.notify_command, store.data_dir
            if notice and (
                failure := await asyncio.to_thread(_run_command, command, notice, directory)
            ):
                words = "notify_command %s. To see why, run: dicedoor notify --test"
                log.warning(words, failure, extra=UNLESS_RECENT)
            await store.write(_remove, notice_id)
        return True
    finally:
        os.close(descriptor)


def _run_command(
    command: Sequence[str], notice: object, directory: Path, output: int | None = subprocess.DEVNULL
) -> str:
    """Returns what went wrong, if anything did."""
    try:
        status = launching.run_with_limit(
            command, f"{json.dumps(notice)}\n".encode(), directory, output, SECONDS_ALLOWED
        )
    except subprocess.TimeoutExpired:
        return f"took over {SECONDS_ALLOWED} seconds, and was stopped"
    except OSError as error:
        return f"could not be started: {error.strerror}"
    return f"ended with status {status}" if status else ""


def _remove(tx: Transaction, notice_id: int) -> None:
    tx.run("DELETE FROM outbox WHERE id = ?", notice_id)


def _oldest(tx: Transaction) -> tuple[int, dict[str, Any] | None] | None:
    """The oldest notice and its ID. The notice is None if it names a player who is shut out."""
    if not (row := tx.row("SELECT * FROM outbox ORDER BY id")):
        return None
    notice_id, kind, game, player_id, other_id, match_id, contest_id, points = row
    scores = tx.rows(
        "SELECT player_id, name, score, has_won, has_resigned FROM seats WHERE match_id = ?"
        " ORDER BY has_won DESC, has_resigned, score DESC",
        match_id if kind == Occasion.RESULT else None,
    )
    concerned = [one for one in (player_id, *(seat[0] for seat in scores)) if one]
    named = {one: players.reached_by(tx, one) for one in (*concerned, other_id) if one}
    if any(one.is_shut_out for one in named.values()):
        return notice_id, None
    names = {one: player.name for one, player in named.items()}
    contest = tx.value("SELECT name FROM contests WHERE id = ?", contest_id)
    text = _SENTENCES[kind].format(
        player=names.get(player_id, "anybody"),
        other=names.get(other_id),
        game=game,
        points=points,
        title=f"the {game} title of season {contest}" if game else contest,
        scores=", ".join(
            f"{names.get(one, computer)} {score}{' (won)' if has_won else ''}"
            + (" (forfeit)" if has_resigned else "")
            for one, computer, score, has_won, has_resigned in scores
        ),
    )
    ways_in = [way for one in concerned for way in _ways_in(tx, named[one])]
    facts = {"game_id": match_id, "points": points, "to": ways_in}
    return notice_id, {"id": notice_id, "kind": kind, "text": text, **facts}


def _ways_in(tx: Transaction, player: players.Player) -> list[dict[str, str]]:
    """A player who has been merged has several."""
    fields = ("kind", "board", "login", "user_number")
    query = f"SELECT {', '.join(fields)} FROM players WHERE id = ?1 OR merged_into = ?1"
    return [
        {"name": player.name, **dict(zip(fields, way, strict=True))}
        for way in tx.rows(query, player.id)
    ]
