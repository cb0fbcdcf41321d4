"""The sysop's words to everybody: a notice, and the message of the day."""

import logging
from argparse import Namespace

from door.errors import Refusal
from door.players import presence
from door.scores import news
from door.store.transaction import Transaction
from door.sysop import flags
from door.sysop.asking import report
from door.sysop.flags import Parser
from door.sysop.publisher import publish
from door.sysop.wiring import existing_store
from door.text import counted, tidy

LONGEST_NOTICE = 200


def send_notice(tx: Transaction, words: str) -> int:
    """Returns how many players are on to read it."""
    if not 0 < len(tidy(words)) <= LONGEST_NOTICE:
        raise Refusal(f"A notice needs 1 to {LONGEST_NOTICE} characters.")
    tx.broadcast(presence.NOTICE_TOPIC, tidy(words))
    return presence.count(tx)


log = logging.getLogger(__name__)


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
    command.add_argument("--clear", action="store_true", help="take it down")


@flags.given_by(_motd_flags)
async def message_of_the_day(args: Namespace) -> None:
    async with existing_store(args, create=bool(args.words)) as store:
        if args.words or args.clear:
            words = "" if args.clear else " ".join(args.words)
            await store.write(news.set_message, words)
            log.info("Sysop: Set the message of the day to %r", words)
            await publish(store)
        print(await store.read(news.message) or "There is no message of the day.")
