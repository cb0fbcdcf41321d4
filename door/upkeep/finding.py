"""Which player the sysop means. Where it could be either of two, nothing is guessed."""

import re
from itertools import count
from typing import NamedTuple

from door.errors import Refusal
from door.players import labels, players
from door.players.players import Player
from door.store.transaction import Transaction
from door.text import folded, tidy


class ListedPlayer(NamedTuple):
    id: int
    name: str
    kind: str
    board: str
    last_call_at: float | None
    is_sysop: bool
    is_banned: bool


def listing(tx: Transaction, part_of_name: str) -> list[ListedPlayer]:
    """Those with it in their names, and any whom it names in some other way."""
    exact = ", ".join(map(str, meant_by(tx, part_of_name)))
    rows = tx.rows(
        "SELECT id, label, kind, board, last_call_at, is_sysop, is_banned FROM players"
        f" WHERE NOT is_gone AND (instr(folded_name, ?) AND guest_of IS NULL OR id IN ({exact}))"
        " ORDER BY folded_name, id",
        folded(part_of_name),
    )
    return [ListedPlayer(*row) for row in rows]


def meant_by(tx: Transaction, name: str) -> list[int]:
    """By #id, by name, by name and board as the screens show it, or by a name merged away."""
    found = {one.id for one in labels.answering_to(tx, name)}
    query = "SELECT merged_into FROM players WHERE folded_name = ? AND merged_into NOT NULL"
    found.update(player_id for (player_id,) in tx.rows(query, folded(name)))
    if number := re.fullmatch(r"#([0-9]{1,15})", name):
        query = "SELECT id FROM players WHERE id = ? AND NOT is_gone"
        found.update(tx.row(query, int(number[1])) or ())
    return sorted(found)


def named(tx: Transaction, name: str) -> Player:
    found = [players.get(tx, player_id) for player_id in meant_by(tx, name)]
    if not found:
        raise Refusal(f"There is no player called {tidy(name)}. See: dicedoor players")
    if len(found) > 1:
        choices = ", ".join(f"{_sure_number(tx, one.id)} for {one.name}" for one in found)
        raise Refusal(f"Several players have that name. Give {choices}.")
    return found[0]


def require_present(tx: Transaction, player_id: int) -> Player:
    """They may have gone while the sysop was being asked."""
    if players.is_gone(tx, player_id):
        raise Refusal(f"Player #{player_id} has just been merged or forgotten.")
    return players.get(tx, player_id)


def _sure_number(tx: Transaction, player_id: int) -> str:
    """#01, where somebody is called #1."""
    numbers = (f"#{'0' * zeros}{player_id}" for zeros in count())
    return next(number for number in numbers if not labels.answering_to(tx, number))
