"""Who the players are, and the options that they have chosen."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import filterfalse
from typing import NamedTuple

from door.errors import Refusal
from door.store.transaction import Transaction
from door.text import folded, is_mark, tidy, width

HANDLE_COLUMNS = 20
LONGEST_HANDLE = 3 * HANDLE_COLUMNS  # In characters, as marks take up no column.
JUST_TAKEN = "Somebody has just taken that handle. Please choose another."


class Kind(StrEnum):
    """Players of one kind can never come in as players of another."""

    ACCOUNT = "account"  # Gives a handle and a password.
    BBS = "bbs"  # Vouched for by a dropfile.
    LEAGUE = "league"  # Vouched for by another board, and named [TAG]alias.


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
    is_spelt_in_full: bool = False  # Not a choice: see `find_without_marks`.


class Player(NamedTuple):
    id: int
    name: str  # As screens show it: with the board, if another player has the same name.
    options: Options
    password_hash: str | None
    is_sysop: bool
    is_banned: bool


def checked_handle(typed: str) -> str:
    handle = tidy(typed)
    if not any(char.isalnum() for char in handle):
        raise Refusal("A handle needs a letter or a digit in it.")
    if width(handle) > HANDLE_COLUMNS or len(handle) > LONGEST_HANDLE:
        raise Refusal(f"A handle can be {HANDLE_COLUMNS} characters long at most.")
    return handle


def get(tx: Transaction, player_id: int) -> Player:
    name, options, password_hash, is_sysop, is_banned = tx.row(
        "SELECT label, options, password_hash, is_sysop, is_banned FROM players WHERE id = ?",
        player_id,
    )
    chosen = Options(**json.loads(options))
    return Player(player_id, name, chosen, password_hash, bool(is_sysop), bool(is_banned))


def find(tx: Transaction, identity: Identity) -> Player | None:
    player_id = tx.value(
        "SELECT id FROM players WHERE (kind, board, user_number, login) = (?, ?, ?, ?)",
        identity.kind,
        identity.board,
        identity.user_number,
        folded(identity.name),
    )
    return None if player_id is None else get(tx, player_id)


def find_without_marks(tx: Transaction, identity: Identity) -> Player | None:
    """The player who may be this one, from a release that dropped combining marks from names.

    राम and रोम were both stored as रम, so the name alone does not prove it.
    """
    kind, *words = identity
    bare = Identity(Kind(kind), *("".join(filterfalse(is_mark, tidy(word))) for word in words))
    player = None if bare == identity else find(tx, bare)
    return None if player is None or player.options.is_spelt_in_full else player


def starting_with(tx: Transaction, beginnings: Sequence[str], most: int) -> list[int]:
    """Ids, the shortest names first. Only a name's beginning can be found in the index."""
    found = {
        row
        for beginning in filter(None, map(folded, beginnings))
        for row in tx.rows(
            "SELECT length(folded_name) - length(?), id FROM players"
            " WHERE folded_name BETWEEN ? AND ? ORDER BY folded_name LIMIT ?",
            *(beginning, beginning, f"{beginning}\U0010ffff", most),
        )
    }
    return [player_id for _, player_id in sorted(found)][:most]


def respell(tx: Transaction, player_id: int, identity: Identity) -> Player:
    """Give such a player their marks back. From then on no other spelling leads to them."""
    player = find(tx, identity) or find_without_marks(tx, identity)
    if player is None or player.id != player_id:
        raise Refusal(JUST_TAKEN)
    return _move(tx, player, identity)


def _move(tx: Transaction, player: Player, identity: Identity) -> Player:
    player_id = player.id
    was, now = tx.value("SELECT login FROM players WHERE id = ?", player_id), folded(identity.name)
    tx.run(  # Unless the sysop has renamed them.
        "UPDATE players SET name = ?, folded_name = ? WHERE id = ? AND folded_name = login",
        *(identity.name, now, player_id),
    )
    tx.run(
        "UPDATE players SET login = ?, board = ?, user_number = ? WHERE id = ?",
        *(now, identity.board, identity.user_number, player_id),
    )
    set_options(tx, player_id, player.options._replace(is_spelt_in_full=True))
    for name in (was, now):
        relabel(tx, name)
    return get(tx, player_id)


def enrol(tx: Transaction, identity: Identity, password_hash: str | None = None) -> Player:
    if find(tx, identity):
        raise Refusal(JUST_TAKEN)
    claimed_tag = identity.name.upper().partition("]")[0]
    if identity.kind is Kind.ACCOUNT and tx.row(
        "SELECT 1 FROM boards WHERE '[' || tag = ?", claimed_tag
    ):
        raise Refusal("That tag belongs to another board. Please choose another handle.")
    player_id = tx.insert(
        "players",
        **identity._asdict(),
        login=folded(identity.name),
        folded_name=folded(identity.name),
        label=identity.name,
        password_hash=password_hash,
        options=json.dumps({"is_spelt_in_full": True}),
        joined_at=tx.now,
    )
    relabel(tx, folded(identity.name))
    return get(tx, player_id)


def find_or_enrol(tx: Transaction, identity: Identity, misread: Identity | None = None) -> Player:
    """For a caller whom a board vouches for, and so whose spelling is the true one.

    `misread` is who release 1.0 took this caller for. That player is put right.
    """
    player = find(tx, identity) or find_without_marks(tx, identity)
    if player is None:
        player = misread and find(tx, misread)
        return _move(tx, player, identity) if player else enrol(tx, identity)
    return player if player.options.is_spelt_in_full else respell(tx, player.id, identity)


def relabel(tx: Transaction, folded_name: str) -> None:
    """Tell apart the players who share a name: by board, and within a board by number."""
    namesakes = tx.rows(
        "SELECT id, kind, name, board, user_number FROM players WHERE folded_name = ?", folded_name
    )
    boards = [board for _, kind, _, board, _ in namesakes if kind == Kind.BBS]
    has_league = any(kind == Kind.LEAGUE for _, kind, _, _, _ in namesakes)
    for player_id, kind, name, board, user_number in namesakes:
        if kind == Kind.ACCOUNT and has_league:
            name = f"{name} (local)"
        if kind == Kind.BBS and len(namesakes) > 1:
            number = f" #{user_number}" if boards.count(board) > 1 else ""
            name = f"{name} ({board or 'BBS'}{number})"
        tx.run("UPDATE players SET label = ? WHERE id = ?", name, player_id)


def set_options(tx: Transaction, player_id: int, options: Options) -> None:
    tx.run("UPDATE players SET options = ? WHERE id = ?", json.dumps(options._asdict()), player_id)


def set_password_hash(tx: Transaction, player_id: int, password_hash: str) -> None:
    tx.run("UPDATE players SET password_hash = ? WHERE id = ?", password_hash, player_id)
