"""Telling apart the players who share a name.

A label is a name as the screens show it, and no two players have the same one. Whoever had a name
first keeps it plain. The others get their board after it, and then a number if that is not enough.
"""

import re
from typing import NamedTuple

from door.store.transaction import Transaction
from door.text import folded

_SELECT = "SELECT id, name, label, kind, board, user_number FROM players WHERE NOT is_gone"


class Namesake(NamedTuple):
    id: int
    name: str
    label: str
    kind: str
    board: str
    user_number: str

    def possible_labels(self) -> list[str]:
        """The plainest first."""
        home = "local" if self.kind == "account" else self.board or "BBS"
        homes = [home]
        if self.user_number:
            homes.append(f"{home} #{self.user_number}")
        homes.append(f"{home}, player {self.id}")
        return [self.name, *(f"{self.name} ({one})" for one in homes)]


def answering_to(tx: Transaction, text: str) -> list[Namesake]:
    """Everybody who has it for a name, or has or could have it for a label."""
    wanted = folded(text)
    names = [wanted, *(wanted[: bracket.start()] for bracket in re.finditer(r" \(", wanted))]
    found = (
        Namesake(*row)
        for name in names
        for row in tx.rows(f"{_SELECT} AND folded_name = ? ORDER BY id", name)
    )
    return [one for one in found if wanted in map(folded, (one.label, *one.possible_labels()))]


def holders(tx: Transaction, label: str) -> list[Namesake]:
    """The players with this label. Only a file from release 1.0 can have more than one."""
    rows = tx.rows(f"{_SELECT} AND folded_label = ? ORDER BY id", folded(label))
    return list(map(Namesake._make, rows))


def give_to(tx: Transaction, player_id: int) -> None:
    """Give a player the plainest label that nobody else has."""
    *plainer, longest = Namesake(*tx.row(f"{_SELECT} AND id = ?", player_id)).possible_labels()
    free = (label for label in plainer if all(one.id == player_id for one in holders(tx, label)))
    label = next(free, longest)
    tx.run(
        "UPDATE players SET label = ?, folded_label = ? WHERE id = ?",
        label,
        folded(label),
        player_id,
    )


def give_out(tx: Transaction, folded_name: str) -> None:
    """When a name's plain label falls free, give it to the earliest player with that name."""
    query = "SELECT id FROM players WHERE folded_name = ? AND NOT is_gone ORDER BY id LIMIT 1"
    if not holders(tx, folded_name) and (first := tx.value(query, folded_name)):
        give_to(tx, first)
