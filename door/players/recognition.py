"""Knowing a returning caller whose details have changed.

A dropfile gives up to three signs of who is calling: an alias, a user number and a real name.
Each can change, and a number can pass to somebody else, so no one sign is enough. Two are.
"""

from itertools import filterfalse
from typing import NamedTuple
from zlib import crc32

from door.errors import Refusal
from door.players import labels, players
from door.players.players import Identity, Kind, Player
from door.store.transaction import Transaction
from door.text import folded, is_mark, tidy

# What hosts and their users write when there is no real name.
_NO_NAME = ("", "-", "?", "n/a", "na", "none", "null", "unknown", "anonymous")


class Signs(NamedTuple):
    board: str
    login: str
    user_number: str
    real_name_hash: str

    def surely_match(self, other: "Signs") -> bool:
        name, number, real_name = (
            mine == theirs != "" for mine, theirs in zip(self[1:], other[1:], strict=True)
        )
        if self.board != other.board:  # Some formats name no board.
            return not (self.board and other.board) and name and number and real_name
        if not (self.user_number and other.user_number):  # Others go by the name alone.
            return name
        return name + number + real_name >= 2


def find_or_enrol(
    tx: Transaction, identity: Identity, misread: Identity | None = None, real_name: str = ""
) -> Player:
    """For a caller whom a board vouches for. `misread` is who release 1.0 took them for."""
    signs = Signs(identity.board, folded(identity.name), identity.user_number, _hashed(real_name))
    row_id = players.way_in(tx, identity)
    if row_id is None or not players.get(tx, row_id).options.is_spelt_in_full:
        row_id = (
            row_id
            or _without_marks(tx, identity)
            or (misread and players.way_in(tx, misread))
            or _by_signs(tx, identity.kind, signs)
            or players.enrol(tx, identity).id
        )
        _bring_up_to_date(tx, row_id, identity)
    if signs.real_name_hash and signs.user_number:
        tx.run("UPDATE players SET real_name_hash = ? WHERE id = ?", signs.real_name_hash, row_id)
    return players.reached_by(tx, row_id)


def find_without_marks(tx: Transaction, identity: Identity) -> Player | None:
    """The player who may be this one, from a release that dropped combining marks from names.

    राम and रोम were both stored as रम, so the name alone does not prove it.
    """
    row_id = _without_marks(tx, identity)
    return None if row_id is None else players.reached_by(tx, row_id)


def respell(tx: Transaction, player_id: int, identity: Identity) -> Player:
    """Give such a player their marks back. From then on no other spelling leads to them."""
    row_id = players.way_in(tx, identity) or _without_marks(tx, identity)
    if row_id is None or players.reached_by(tx, row_id).id != player_id:
        raise Refusal(players.JUST_TAKEN)
    _bring_up_to_date(tx, row_id, identity)
    return players.get(tx, player_id)


def _without_marks(tx: Transaction, identity: Identity) -> int | None:
    kind, *words = identity
    bare = Identity(Kind(kind), *("".join(filterfalse(is_mark, tidy(word))) for word in words))
    row_id = None if bare == identity else players.way_in(tx, bare)
    return None if row_id is None or players.get(tx, row_id).options.is_spelt_in_full else row_id


def _by_signs(tx: Transaction, kind: Kind, signs: Signs) -> int | None:
    """Namesakes come first, as packing a user file gives a caller somebody else's number."""
    select = "SELECT id, coalesce(merged_into, id), board, login, user_number, real_name_hash"
    searches = [("+kind = ? AND login = ?", [signs.login])]
    if signs.user_number:
        searches.append(
            ("(kind, board, user_number) = (?, ?, ?)", [signs.board, signs.user_number])
        )
    for condition, values in searches:
        rows = tx.rows(f"{select} FROM players WHERE {condition}", kind, *values)
        sure = {
            player_id: int(row_id)
            for row_id, player_id, *known in rows
            if signs.surely_match(Signs(*known))
        }
        if sure:
            return sure.popitem()[1] if len(sure) == 1 else None
    return None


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
    players.set_options(tx, row_id, players.get(tx, row_id).options._replace(is_spelt_in_full=True))
    if was_renamed or name == folded(identity.name):
        labels.give_out(tx, name)
    else:
        players.set_name(tx, row_id, identity.name)


def _hashed(real_name: str) -> str:
    """Enough to tell whether it has changed, without keeping a list of real names."""
    name = folded(real_name)
    return "" if name in _NO_NAME else f"{crc32(name.encode()):08x}"
