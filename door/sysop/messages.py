"""The sysop's words: a notice to everybody, the message of the day, and a note to one player."""

import logging
from argparse import Namespace

from door.errors import Refusal
from door.matches import talk
from door.players import presence
from door.scores import news
from door.screens import times
from door.store.transaction import Transaction
from door.sysop import bans, flags, people
from door.sysop.asking import report
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.sysop.wiring import existing_store
from door.text import counted, tidy

LONGEST_NOTICE = 200

log = logging.getLogger(__name__)


def send_notice(tx: Transaction, words: str) -> int:
    """Returns how many players are on to read it."""
    if not 0 < len(tidy(words)) <= LONGEST_NOTICE:
        raise Refusal(f"A notice needs 1 to {LONGEST_NOTICE} characters.")
    tx.broadcast(presence.NOTICE_TOPIC, tidy(words))
    return presence.count(tx)


def _notice_flags(command: Parser) -> None:
    command.add_argument("words", nargs="+", metavar="TEXT")


@flags.given_by(_notice_flags)
async def notice(args: Namespace) -> None:
    words = tidy(" ".join(args.words))
    async with existing_store(args) as store:
        readers = await store.write(send_notice, words)
    report(f"Sent to {counted(readers, 'player')}: {words}")


def _motd_flags(command: Parser) -> None:
    command.add_argument("words", nargs="*", metavar="TEXT")
    command.add_argument("--for", dest="length", metavar="TIME", help="such as 12h or 7d")
    command.add_argument("--clear", action="store_true", help="take it down")


@flags.given_by(_motd_flags)
async def message_of_the_day(args: Namespace) -> None:
    seconds = bans.parse_duration(args.length) if args.length else None
    async with existing_store(args, create=bool(args.words)) as store:
        if args.words or args.clear or args.length:
            words = ""
            if not args.clear:
                words = " ".join(args.words) or await store.read(news.message)
            await store.write(news.set_message, words, seconds)
            log.info("Sysop: Set the message of the day to %r", words)
            await publish(store)
        message, ends_at = await store.read(news.message), await store.read(news.message_ends_at)
    print(message or "There is no message of the day.")
    if message and ends_at:
        print(f"It comes down at {times.when(ends_at, 0, store.settings)}.")


def _note_flags(command: Parser) -> None:
    flags.player(command)
    command.add_argument("words", nargs="+", metavar="TEXT")


@flags.given_by(_note_flags)
async def note(args: Namespace) -> None:
    async with existing_store(args) as store:
        player = await store.read(people.named, args.player)
        await store.write(talk.leave_note, talk.SYSOP, player.id, " ".join(args.words))
    report(f"Left a note for {player.name}.")
