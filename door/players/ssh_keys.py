"""The public keys with which players may log in over SSH."""

import base64
from typing import NamedTuple

from door.errors import Refusal
from door.reasons import Reason
from door.store.transaction import Transaction
from door.text import tidy

MOST_KEYS = 5
LONGEST_LINE = 1600
LONGEST_COMMENT = 30


class PublicKey(NamedTuple):
    key: bytes
    comment: str


def parse(line: str) -> PublicKey:
    """A line of an OpenSSH .pub file, whose key repeats the algorithm's name."""
    algorithm, encoded, comment = [*tidy(line).split(" ", 2), "", ""][:3]
    try:
        key = base64.b64decode(encoded, validate=True)
    except ValueError:
        key = b""
    if _parts(key)[:1] != [algorithm.encode()] or len(_parts(key)) < 2:
        raise Refusal(Reason.NOT_A_KEY)
    return PublicKey(key, (comment or algorithm)[:LONGEST_COMMENT])


def of_player(tx: Transaction, player_id: int) -> list[PublicKey]:
    rows = tx.rows("SELECT key, comment FROM ssh_keys WHERE player_id = ?", player_id)
    return [PublicKey(*row) for row in rows]


def add(tx: Transaction, player_id: int, key: PublicKey) -> None:
    if len(of_player(tx, player_id)) >= MOST_KEYS:
        raise Refusal(Reason.TOO_MANY_KEYS, most=MOST_KEYS)
    tx.run("INSERT OR REPLACE INTO ssh_keys VALUES (?, ?, ?)", player_id, *key)


def remove(tx: Transaction, player_id: int, key: PublicKey) -> None:
    tx.run("DELETE FROM ssh_keys WHERE (player_id, key) = (?, ?)", player_id, key.key)


def _parts(key: bytes) -> list[bytes]:
    """The key's fields, each of which has its length before it. Empty if it is cut short."""
    parts = []
    while key:
        end = 4 + int.from_bytes(key[:4])
        if end > len(key):
            return []
        parts.append(key[4:end])
        key = key[end:]
    return parts
