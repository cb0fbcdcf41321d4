"""`dicedoor logon`: up to three lines, as a caller logs on to the BBS, if anything waits for them.

It only reads. Whatever is wrong, it says nothing to the caller and lets the logon go on.
"""

import logging
from argparse import Namespace
from collections.abc import Iterator, Sequence

from door import files, settings
from door.cli import door
from door.dropfile.reader import Dropfile
from door.errors import DoorError
from door.lines import host
from door.log import UNLESS_RECENT, start_logging
from door.matches import summaries
from door.players import recognition
from door.plugin import settings_of
from door.scores.opening import with_stored_calendar
from door.screens import times
from door.store import database, schema
from door.store.transaction import Transaction
from door.sysop import flags, wiring
from door.sysop.flags import Parser
from door.text import defused, shorten
from door.view.text import words

PATIENCE_MILLISECONDS = 100
USUAL_COLUMNS = 80
NAME = "Groan & Zilch"

log = logging.getLogger(__name__)


def _logon_flags(command: Parser) -> None:
    door.door_flags(command)
    command.add_argument(
        "--pause",
        action="store_true",
        help="if it prints anything, leave time to read it: for a host that clears the screen",
    )


@flags.given_by(_logon_flags)
async def run(args: Namespace) -> None:
    start_logging(wiring.data_dir(args))
    try:
        caller = door.read_caller(args)
        channel = door.choose_channel(args, caller)
        host.require_usable(channel)
        if not (lines := _lines_for(args, caller)):
            return
        async with host.opened(channel, caller.baud) as line:
            columns = min(line.size[0] or USUAL_COLUMNS, caller.columns or USUAL_COLUMNS)
            told = "".join(f"{shorten(defused(one), columns - 1)}\r\n" for one in lines)
            line.write(door.choose_charset(args, caller).bytes_of(told))
            if args.pause:
                await line.let_read(told)
            await line.close()
    except Exception as error:
        is_expected = isinstance(error, DoorError | database.Error | OSError)
        log.error("At logon: %s", error, exc_info=not is_expected, extra=UNLESS_RECENT)


def _lines_for(args: Namespace, caller: Dropfile) -> list[str]:
    directory = wiring.data_dir(args)
    if not (path := directory / database.FILE_NAME).exists():
        return []
    in_force = settings.look(directory, settings_of(args.games)).settings
    with files.holding(directory), database.glance(path, PATIENCE_MILLISECONDS) as db:
        if schema.version(db) != len(schema.MIGRATIONS):  # The next door will see to that.
            return []
        tx = Transaction(db, in_force, args.dice, args.games)
        tx.settings = with_stored_calendar(tx)
        player = recognition.find(
            tx, door.identity_of(caller), caller.real_name, renumbers=caller.renumbers
        )
        if player is None or player.is_shut_out:
            return []
        return list(_waiting_for(tx, player.id))


def _waiting_for(tx: Transaction, player_id: int) -> Iterator[str]:
    """What matters most comes first in each line, as a narrow screen cuts off its end."""
    games = [
        one for one in summaries.unfinished(tx, player_id) if one.is_by_post and one.is_own_move
    ]
    if games:
        first = games[0]
        title, left = tx.games[first.game].title, (first.due_at or 0) - tx.now
        if first.is_pending:
            yield f"{title}: {first.other} challenges you{_and_more(games)}."
        else:
            time_left = f", {times.span(left)} left" if left > 0 else ""
            yield f"{title}: your move against {first.other}{time_left}{_and_more(games)}."
    if writers := summaries.note_writers(tx, player_id):
        yield f"{NAME}: a note from {writers[0]}{_and_more(writers)}."
    if summaries.has_notices(tx, player_id):
        from door.matches import notices
        from door.screens.notices import in_words

        if waiting := notices.waiting(tx, player_id):
            notice = waiting[0]
            told = words(in_words(notice, player_id, tx.games)).removesuffix(".")
            preface = "" if isinstance(notice, notices.Ending) else f"{NAME}: "
            yield f"{preface}{told}{_and_more(waiting)}."


def _and_more(items: Sequence[object]) -> str:
    return f" (and {len(items) - 1} more)" if len(items) > 1 else ""
