"""What a caller calls themselves, and what a sysop types to ban somebody."""

import sqlite3
from contextlib import contextmanager, suppress
from functools import cache
from ipaddress import ip_network

from door.errors import Refusal
from door.games import GAMES
from door.players import addresses, contacts, handles, players, recognition
from door.players.players import Identity, Kind
from door.rules.dice import fair_dice
from door.settings import Settings
from door.store import schema
from door.store.transaction import Transaction
from door.sysop import bans
from door.text import folded, tidy, width
from tests.fuzz.targets.checks import Target, require_harmless

MOST_NAMES = 6
CYRILLIC_DOUBLES = str.maketrans("aeopcx", "\u0430\u0435\u043e\u0440\u0441\u0445")


def handle(data):
    """Once it is somebody's, a copy in letters that look the same is refused."""
    with _empty_board() as tx:
        name = _sign_up(tx, data.decode(errors="ignore"))
        if name:
            require_harmless(name)
            assert handles.checked(name) == name and 0 < width(name) <= handles.COLUMNS
            for copy in (name, name.translate(CYRILLIC_DOUBLES), f"\u200b{name} "):
                assert not _sign_up(tx, copy), (name, copy)


def namesakes(data):
    """A name a line, with any board after a slash. Each is shown by a label that finds them."""
    with _empty_board() as tx:
        for line in data.decode(errors="ignore").split("\n")[:MOST_NAMES]:
            name, slash, board = map(tidy, line.partition("/"))
            if not slash:
                _sign_up(tx, name)
            elif name:
                recognition.find_or_enrol(tx, Identity(Kind.BBS, name, board))
        labels = dict(tx.rows("SELECT id, label FROM players"))
        assert len(set(map(folded, labels.values()))) == len(labels), labels
        for player_id, label in labels.items():
            assert contacts.named(tx, label).id == player_id, labels


def banned_address(data):
    """It is refused in one line; or it shuts out that address, and can be lifted as shown."""
    with _empty_board() as tx:
        try:
            target = bans.target(tx, data.decode(errors="surrogateescape"))
        except Refusal as refusal:
            require_harmless(str(refusal))
            return
        require_harmless(str(target))
        subnet = ip_network(str(target))
        bans.ban(tx, target)
        assert addresses.is_banned(tx, str(subnet.network_address)), subnet
        bans.unban(tx, bans.target(tx, str(target)))
        assert not addresses.bans(tx)


def ban_length(data):
    typed = data.decode(errors="surrogateescape")
    try:
        seconds = bans.parse_duration(typed)
    except Refusal as refusal:
        require_harmless(str(refusal))
    else:
        assert typed.lower() == "ever" if seconds is None else 0 < seconds < 2**33


def _sign_up(tx, typed):
    """Returns the handle, unless it is refused."""
    with suppress(Refusal):
        name = handles.checked(typed)
        handles.require_honest(tx, name)
        players.enrol(tx, Identity(Kind.ACCOUNT, name))
        return name
    return None


@contextmanager
def _empty_board():
    db = _database()
    db.execute("BEGIN")
    try:
        yield Transaction(db, Settings(), fair_dice, GAMES)
    finally:
        db.rollback()


@cache
def _database():
    db = sqlite3.connect(":memory:", isolation_level=None)
    schema.migrate(db)
    return db


TARGETS = {
    "handle": Target(handle, [name.encode() for name in ("Peace ox", "Zoë 骰", "राम #1", "Sys0p")]),
    "namesakes": Target(
        namesakes, [b"Ann\nann/Hill\nANN/\nAnn (Hill)/Dale\nAnn (local)/\nAnn (BBS, player 3)/"]
    ),
    "banned-address": Target(
        banned_address,
        [b"192.0.2.7", b"192.0.2.0/24", b"2001:db8::1", b"fe80::%eth0/32", b"::ffff:192.0.2.7/128"],
    ),
    "ban-length": Target(ban_length, [b"12h", b"9999 W", b"ever"]),
}
