"""Who the players are, and the options that they have chosen."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from door.errors import Barred, Refusal
from door.players import labels
from door.reasons import Reason
from door.store.transaction import Transaction
from door.text import folded

SHUT_OUT_SQL = "(SELECT id FROM players WHERE is_banned OR is_gone)"
MEMBERS_SQL = "NOT is_gone AND guest_of IS NULL"


class Kind(StrEnum):
    """Players of one kind can never come in as players of another, unless they are merged."""

    ACCOUNT = "account"  # Gives a handle and a password.
    BBS = "bbs"  # Vouched for by a dropfile.
    LEAGUE = "league"  # Vouched for by another board, and named [TAG]alias.
    GUEST = "guest"  # One call on a board's guest account.


class Identity(NamedTuple):
    kind: Kind
    name: str
    board: str = ""
    user_number: str = ""


class Options(NamedTuple):
    charset: str = "auto"
    plain: bool = False
    animation: bool = True
    bell: bool = True
    pose: int = 0
    camera: str = "whole table"
    signal: str = "one ring"
    muted: Sequence[int] = ()
    charsets: Mapping[str, str] = {}  # By way in. See `Call.chosen_charset`.
    learned: Sequence[str] = ()  # "GAME VERB" for each tip followed; "GAME" once all have been.
    variants: Mapping[str, str] = {}  # By game, the rules that they last chose in its lobby.


class Player(NamedTuple):
    id: int
    name: str  # As screens show it: see `labels`.
    options: Options
    password_hash: str | None
    is_sysop: bool
    is_banned: bool
    is_guest: bool
    is_gone: bool  # Merged into another, or forgotten.

    @property
    def is_shut_out(self) -> bool:
        return self.is_banned or self.is_gone


def get(tx: Transaction, player_id: int) -> Player:
    name, options, password_hash, *flags = tx.row(
        "SELECT label, options, password_hash, is_sysop, is_banned, guest_of, is_gone FROM players"
        " WHERE id = ?",
        player_id,
    )
    return Player(player_id, name, Options(**json.loads(options)), password_hash, *map(bool, flags))


def require_public(tx: Transaction, player_id: int) -> None:
    """Other callers are shown nothing of a player who is banned."""
    if tx.value("SELECT is_banned FROM players WHERE id = ?", player_id):
        raise Refusal(Reason.NO_SUCH_PLAYER)


def require_not_banned(tx: Transaction, player_id: int) -> None:
    """A process that was held up may act for a caller before it hears of a ban or a merge."""
    if tx.value("SELECT is_banned OR is_gone FROM players WHERE id = ?", player_id):
        raise Barred(Reason.BANNED)


def is_gone(tx: Transaction, player_id: int) -> bool:
    """Merged into another, or forgotten."""
    return bool(tx.value("SELECT is_gone FROM players WHERE id = ?", player_id))


def way_in(tx: Transaction, identity: Identity) -> int | None:
    """The row that has this identity, which may since have been merged into another."""
    row_id: int | None = tx.value(
        "SELECT id FROM players WHERE (kind, board, user_number, login) = (?, ?, ?, ?)",
        *(identity.kind, identity.board, identity.user_number, folded(identity.name)),
    )
    return row_id


def reached_by(tx: Transaction, row_id: int) -> Player:
    return get(tx, tx.value("SELECT coalesce(merged_into, id) FROM players WHERE id = ?", row_id))


def find(tx: Transaction, identity: Identity) -> Player | None:
    row_id = way_in(tx, identity)
    return None if row_id is None else reached_by(tx, row_id)


def starting_with(tx: Transaction, beginnings: Sequence[str], most: int) -> list[int]:
    """Ids, the shortest names first. Only a name's beginning can be found in the index."""
    found = {
        row
        for beginning in filter(None, map(folded, beginnings))
        for row in tx.rows(
            "SELECT length(folded_name) - length(?), id FROM players"
            " WHERE folded_name BETWEEN ? AND ? AND NOT (is_banned OR is_gone)"
            " ORDER BY folded_name LIMIT ?",
            *(beginning, beginning, f"{beginning}\U0010ffff", most),
        )
    }
    return [player_id for _, player_id in sorted(found)][:most]


def enrol(
    tx: Transaction, identity: Identity, password_hash: str | None = None, real_name_hash: str = ""
) -> Player:
    if identity.kind is Kind.ACCOUNT and way_in(tx, identity):
        raise Refusal(Reason.HANDLE_JUST_TAKEN)
    player_id = tx.insert(
        "players",
        **identity._asdict(),
        login=folded(identity.name),
        folded_name=folded(identity.name),
        label="",
        password_hash=password_hash,
        real_name_hash=real_name_hash,
        joined_at=tx.now,
    )
    labels.give_to(tx, player_id)
    return get(tx, player_id)


def set_name(tx: Transaction, player_id: int, name: str) -> None:
    """Those who already have the name keep their labels. A player who is gone takes no label."""
    was, is_gone = tx.row("SELECT folded_name, is_gone FROM players WHERE id = ?", player_id)
    tx.run(
        "UPDATE players SET folded_name = ?, name = ?, label = ?, skeleton = NULL WHERE id = ?",
        *(folded(name), name, name, player_id),
    )
    if not is_gone:
        labels.give_to(tx, player_id)
        labels.give_out(tx, was)


def set_options(tx: Transaction, player_id: int, options: Options) -> None:
    tx.run("UPDATE players SET options = ? WHERE id = ?", json.dumps(options._asdict()), player_id)


def password_hashes(tx: Transaction, player_id: int) -> list[str]:
    """Accounts that were merged keep their passwords, until a new one is set."""
    query = "SELECT password_hash FROM players WHERE id = ? OR merged_into = ?"
    return [one for (one,) in tx.rows(query, player_id, player_id) if one]


def set_password_hash(tx: Transaction, player_id: int, password_hash: str) -> None:
    tx.run("UPDATE players SET password_hash = NULL WHERE merged_into = ?", player_id)
    tx.run("UPDATE players SET password_hash = ? WHERE id = ?", password_hash, player_id)
