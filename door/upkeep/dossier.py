"""All that is known of one player."""

from typing import NamedTuple

from door.players import addresses, players, presence, ssh_keys
from door.players.players import Kind, Player
from door.scores import records
from door.scores.records import Card
from door.store.transaction import Transaction

MOST_NEIGHBOURS = 20


class UsedAddress(NamedTuple):
    address: str
    used_at: float
    others: list[Player]  # Who have signed in from it too, the latest first.


class Dossier(NamedTuple):
    player: Player
    ways_in: list[str]
    joined_at: float
    last_call_at: float | None
    is_on: bool
    calls: dict[str, int]  # By kind of line.
    days_called: int
    keys: int
    times_reported: int
    addresses: list[UsedAddress]
    card: Card


def of_player(tx: Transaction, player_id: int) -> Dossier:
    ways = tx.rows(
        "SELECT kind, login, board, user_number FROM players WHERE id = ? OR merged_into = ?",
        *(player_id, player_id),
    )
    joined_at, last_call_at = tx.row(
        "SELECT joined_at, last_call_at FROM players WHERE id = ?", player_id
    )
    calls = "FROM call_counts WHERE player_id = ?"
    return Dossier(
        players.get(tx, player_id),
        [_way_in(*way) for way in ways],
        joined_at,
        last_call_at,
        presence.is_on(tx, player_id),
        dict(tx.rows(f"SELECT line, sum(calls) {calls} GROUP BY 1 ORDER BY 2 DESC", player_id)),
        tx.value(f"SELECT count(DISTINCT day) {calls}", player_id),
        len(ssh_keys.of_player(tx, player_id)),
        tx.value("SELECT count(*) FROM complaints WHERE speaker_id = ?", player_id),
        [
            UsedAddress(address, used_at, _others_at(tx, address, player_id))
            for address, used_at in addresses.of_player(tx, player_id)
        ],
        records.card(tx, player_id, player_id),
    )


def _way_in(kind: str, login: str, board: str, user_number: str) -> str:
    if kind == Kind.ACCOUNT:
        return f"account {login}"
    number = f", user {user_number}" * bool(user_number)
    return f"{login} of {board or 'a BBS'}{number}"


def _others_at(tx: Transaction, address: str, player_id: int) -> list[Player]:
    rows = tx.rows(
        "SELECT player_id FROM addresses WHERE address = ? AND player_id != ?"
        " ORDER BY used_at DESC LIMIT ?",
        *(address, player_id, MOST_NEIGHBOURS),
    )
    return [players.get(tx, other_id) for (other_id,) in rows]
