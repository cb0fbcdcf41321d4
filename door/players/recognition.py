"""Knowing a returning caller whose details have changed.

A dropfile gives up to three signs of who is calling: an alias, a user number and a real name.
Each can change, and a number can pass to somebody else, so no one sign is enough. Two are. When in
doubt the caller is a new player: the sysop can merge two, but nothing can part them.
"""

import logging
from typing import NamedTuple
from zlib import crc32

from door.players import guests, labels, players
from door.players.players import Identity, Kind, Player
from door.store.transaction import Transaction
from door.text import folded

# What hosts and their users write when there is no real name.
_NO_NAME = ("", "-", "?", "n/a", "na", "none", "null", "unknown", "anonymous")
# Real names that many users of one board, or the first user of every board, may share.
_STOCK_NAMES = (
    *("new user", "newuser", "new", "user", "guest", "guest user", "test", "test user"),
    *("name", "no name", "real name", "john doe", "jane doe"),
    *("sysop", "the sysop", "system operator", "admin", "administrator"),
)
_NO_NUMBER = ("", "0")  # Some hosts give 0 for everybody.
_SELECT = "SELECT id, coalesce(merged_into, id), board, login, user_number, real_name_hash"

log = logging.getLogger(__name__)


class Signs(NamedTuple):
    board: str
    login: str
    user_number: str
    real_name_hash: str  # Empty unless the real name says something that the alias does not.

    @property
    def has_number(self) -> bool:
        return self.user_number not in _NO_NUMBER

    def has_other_real_name(self, other: "Signs") -> bool:
        are_both_known = bool(self.real_name_hash and other.real_name_hash)
        return are_both_known and self.real_name_hash != other.real_name_hash

    def surely_match(self, other: "Signs", *, renumbers: bool) -> bool:
        name = self.login == other.login
        number = self.has_number and self.user_number == other.user_number
        real_name = bool(self.real_name_hash) and self.real_name_hash == other.real_name_hash
        if self.board != other.board:  # Some formats name no board.
            return not (self.board and other.board) and name and number and real_name
        if not (self.has_number and other.has_number):
            return name and not self.has_other_real_name(other)
        if number:
            return name or real_name
        return renumbers and name and real_name


def find_or_enrol(
    tx: Transaction,
    identity: Identity,
    real_name: str = "",
    *,
    renumbers: bool = False,
) -> Player:
    """For a caller whom a board vouches for.

    `renumbers` is for a host on which a user's number can change.
    """
    signs = _signs_of(identity, real_name)
    row_id = _unchanged(tx, identity.kind, signs)
    if row_id is None:
        row_id = (
            _by_signs(tx, identity.kind, signs, renumbers)
            or players.enrol(tx, identity, real_name_hash=signs.real_name_hash).id
        )
        _bring_up_to_date(tx, row_id, identity)
    if signs.real_name_hash:
        update = "UPDATE OR IGNORE players SET real_name_hash = ? WHERE id = ?"
        tx.run(update, signs.real_name_hash, row_id)
    _note_signs(tx, row_id, signs._replace(real_name_hash=_hashed(real_name)))
    player = players.reached_by(tx, row_id)
    return guests.admit(tx, player) if guests.is_shared_account(identity) else player


def find(
    tx: Transaction, identity: Identity, real_name: str = "", *, renumbers: bool = False
) -> Player | None:
    """Whom `find_or_enrol` would find. It changes nothing."""
    signs = _signs_of(identity, real_name)
    row_id = _unchanged(tx, identity.kind, signs) or _by_signs(tx, identity.kind, signs, renumbers)
    if not row_id or guests.is_shared_account(identity):
        return None
    return players.reached_by(tx, row_id)


def _signs_of(identity: Identity, real_name: str) -> Signs:
    login = folded(identity.name)
    telling = real_name if is_telling(real_name) and folded(real_name) != login else ""
    return Signs(identity.board, login, identity.user_number, _hashed(telling))


def is_telling(name: str) -> bool:
    """Whether two callers who both have it are likely to be one person."""
    return folded(name) not in (*_NO_NAME, *_STOCK_NAMES)


def _unchanged(tx: Transaction, kind: Kind, signs: Signs) -> int | None:
    """Without a number, only their real names tell namesakes apart."""
    query = f"{_SELECT} FROM players WHERE (kind, board, login, user_number) = (?, ?, ?, ?)"
    rows = {int(row[0]): Signs(*row[2:]) for row in tx.rows(query, kind, *signs[:3])}
    for row_id, known in rows.items():
        is_only_one = len(rows) == 1 and not signs.has_other_real_name(known)
        if signs.has_number or known == signs or is_only_one:
            return row_id
    return None


def _by_signs(tx: Transaction, kind: Kind, signs: Signs, renumbers: bool) -> int | None:
    """Namesakes come first, as packing a user file gives a caller somebody else's number."""
    searches = [("+kind = ? AND login = ?", [signs.login])]
    if signs.board:
        searches = [("+kind = ? AND login = ? AND board IN (?, '')", [signs.login, signs.board])]
    if signs.has_number:
        searches.append(
            ("(kind, board, user_number) = (?, ?, ?)", [signs.board, signs.user_number])
        )
    for condition, values in searches:
        rows = tx.rows(f"{_SELECT} FROM players WHERE {condition}", kind, *values)
        sure = {
            player_id: (int(row_id), known[1])
            for row_id, player_id, *known in rows
            if signs.surely_match(Signs(*known), renumbers=renumbers)
        }
        if len(sure) == 1:
            [(row_id, login)] = sure.values()
            return row_id if login == signs.login or not _is_common(tx, kind, signs) else None
        if sure:
            break
    return None


def _is_common(tx: Transaction, kind: Kind, signs: Signs) -> bool:
    """Whether several players have this real name, as when a host fills in a default."""
    holders = tx.value(
        "SELECT count(DISTINCT coalesce(merged_into, id)) FROM players"
        " WHERE (kind, board, real_name_hash) = (?, ?, ?)",
        *(kind, signs.board, signs.real_name_hash),
    )
    return bool(holders > 1)


def _note_signs(tx: Transaction, row_id: int, signs: Signs) -> None:
    """Store the caller's details. A sysop whose details have changed loses the sysop menu."""
    given = "".join(f"{sign}\n" for sign in signs)
    last = tx.value("SELECT last_signs FROM players WHERE id = ?", row_id)
    if given == last:
        return
    tx.run("UPDATE players SET last_signs = ? WHERE id = ?", given, row_id)
    player = players.reached_by(tx, row_id)
    if player.is_sysop and not given.startswith(last):  # An upgraded row may lack the real name.
        tx.run("UPDATE players SET is_sysop = 0 WHERE id = ?", player.id)
        log.warning(
            "%r has lost the sysop menu, as their BBS's details of them have changed. "
            "To give it back, run: dicedoor sysop '#%d'",
            *(player.name, player.id),
        )


def _bring_up_to_date(tx: Transaction, row_id: int, identity: Identity) -> None:
    """What this dropfile does not say is kept, for the day that the old format is used again."""
    name, was_renamed = tx.row(
        "SELECT folded_name, folded_name != login FROM players WHERE id = ?", row_id
    )
    tx.run(
        "UPDATE OR IGNORE players SET login = ?, board = coalesce(nullif(?, ''), board),"
        " user_number = coalesce(nullif(?, ''), user_number) WHERE id = ?",
        *(folded(identity.name), identity.board, identity.user_number, row_id),
    )
    if not (was_renamed or name == folded(identity.name)):
        players.set_name(tx, row_id, identity.name)
    elif not players.is_gone(tx, row_id):
        labels.give_to(tx, row_id)  # It may name their board or their number.


def _hashed(real_name: str) -> str:
    """Enough to tell whether it has changed, without keeping a list of real names."""
    name = folded(real_name)
    return "" if name in _NO_NAME else f"{crc32(name.encode()):08x}"
