"""The sysop's changes to players and scores."""

import re
from typing import NamedTuple

from door.errors import Refusal
from door.players import players, presence
from door.players.players import Identity, Kind, Player
from door.scores import seasons, standings
from door.scores.standings import Ladder, ScoreTable
from door.store.transaction import Transaction
from door.text import folded, tidy

LONGEST_NOTICE = 200


class Listing(NamedTuple):
    id: int
    name: str
    kind: str
    board: str
    last_call_at: float | None
    is_sysop: bool
    is_banned: bool


def listing(tx: Transaction, part_of_name: str) -> list[Listing]:
    rows = tx.rows(
        "SELECT id, label, kind, board, last_call_at, is_sysop, is_banned FROM players"
        " WHERE instr(folded_name, ?) ORDER BY folded_name",
        folded(part_of_name),
    )
    return [Listing(*row) for row in rows]


def named(tx: Transaction, name: str) -> Player:
    """By #id, by name, or by name and board as the screens show it."""
    number = re.fullmatch(r"#([0-9]{1,15})", name)
    found = tx.rows("SELECT id, label FROM players WHERE id = ?", number and int(number[1]))
    found = found or tx.rows("SELECT id, label FROM players WHERE folded_name = ?", folded(name))
    found = found or [
        (player_id, label)
        for player_id, label in tx.rows("SELECT id, label FROM players WHERE label != name")
        if folded(label) == folded(name)
    ]
    found = [row for row in found if folded(row[1]) == folded(name)] or found
    if not found:
        raise Refusal(f"There is no player called {tidy(name)}. See: dicedoor players")
    if len(found) > 1:
        choices = ", ".join(f"#{player_id} for {label}" for player_id, label in found)
        raise Refusal(f"Several players have that name. Give {choices}.")
    return players.get(tx, found[0][0])


def rename(tx: Transaction, player_id: int, typed: str) -> None:
    """An account logs in by its new name. A BBS caller is still known by the BBS's."""
    name = players.checked_handle(typed)
    kind, board, was = tx.row(
        "SELECT kind, board, folded_name FROM players WHERE id = ?", player_id
    )
    if kind == Kind.LEAGUE:
        name = f"[{board}]{name.removeprefix(f'[{board}]')}"
    if kind == Kind.ACCOUNT:
        holder = players.find(tx, Identity(Kind.ACCOUNT, name))
        if holder and holder.id != player_id:
            raise Refusal(f"The handle {name} is taken.")
        tx.run("UPDATE players SET login = ? WHERE id = ?", folded(name), player_id)
    tx.run(
        "UPDATE players SET name = ?, folded_name = ? WHERE id = ?", name, folded(name), player_id
    )
    players.relabel(tx, was)
    players.relabel(tx, folded(name))
    presence.hang_up(tx, player_id, f"The sysop has renamed you {name}. Please call again.")
    standings.announce_change(tx)


def set_banned(tx: Transaction, player_id: int, is_banned: bool) -> None:
    tx.run("UPDATE players SET is_banned = ? WHERE id = ?", is_banned, player_id)
    if is_banned:
        presence.hang_up(tx, player_id, presence.BANNED)


def set_sysop(tx: Transaction, player_id: int, is_sysop: bool) -> None:
    tx.run("UPDATE players SET is_sysop = ? WHERE id = ?", is_sysop, player_id)
    if not is_sysop:
        presence.hang_up(tx, player_id, "Your access has changed. Please call again.")


def reset_password(tx: Transaction, player_id: int, password_hash: str) -> None:
    players.set_password_hash(tx, player_id, password_hash)
    tx.run("DELETE FROM ssh_keys WHERE player_id = ?", player_id)  # An intruder may have added one.
    presence.hang_up(tx, player_id, "The sysop has reset your password. Please call again.")


def kick(tx: Transaction, name: str) -> Player:
    player = named(tx, name)
    if not presence.is_on(tx, player.id):
        raise Refusal(f"{player.name} is not on.")
    presence.hang_up(tx, player.id, "The sysop has ended your call. Your game is kept.")
    return player


def send_notice(tx: Transaction, words: str) -> int:
    """Returns how many players are on to read it."""
    if not 0 < len(tidy(words)) <= LONGEST_NOTICE:
        raise Refusal(f"A notice needs 1 to {LONGEST_NOTICE} characters.")
    tx.broadcast(presence.NOTICE_TOPIC, tidy(words))
    return presence.count(tx)


def strike_groan(tx: Transaction, player_id: int, season: int) -> None:
    """Strike out the player's best game of the season. Their next best takes its place."""
    game_id = tx.value(
        f"SELECT game_id FROM standings WHERE {standings.KEY_SQL}", Ladder.GROAN, season, player_id
    )
    tx.run("UPDATE groan_games SET is_struck = 1 WHERE id = ?", game_id)
    played_in = tx.value("SELECT season FROM groan_games WHERE id = ?", game_id)
    for affected in (played_in, seasons.ALL_TIME):
        file = ScoreTable(Ladder.GROAN, affected)
        tx.run(f"DELETE FROM standings WHERE {standings.KEY_SQL}", *file, player_id)
        tx.run(
            "INSERT INTO standings"
            " (ladder, season, player_id, score, game_id, scored_at, coached, games)"
            " SELECT ?1, ?2, player_id, score, id, ended_at, coached, count(*) OVER ()"
            " FROM groan_games WHERE player_id = ?3 AND ?2 IN (0, season) AND NOT is_struck"
            " ORDER BY score DESC, id LIMIT 1",
            *file,
            player_id,
        )
    standings.announce_change(tx)


def strike_zilch(tx: Transaction, player_id: int, season: int) -> None:
    """Strike out the player's games of the season. An all-time rating cannot be unwound."""
    values = (player_id, season)
    tx.run(
        "UPDATE zilch_results SET is_struck = 1 WHERE player_id = ?1 AND ?2 IN (0, season)", *values
    )
    theirs = "player_id = ?1 AND ladder != 'groan'"
    remaining = (
        "zilch_results AS result WHERE result.player_id = ?1 AND result.ladder = standings.ladder"
        " AND standings.season IN (0, result.season) AND NOT is_struck"
    )
    tx.run(
        f"DELETE FROM standings WHERE {theirs} AND NOT EXISTS (SELECT 1 FROM {remaining})",
        player_id,
    )
    tx.run(
        "UPDATE standings SET (games, wins, best_turn) ="
        f" (SELECT count(*), sum(has_won), max(result.best_turn) FROM {remaining}) WHERE {theirs}",
        player_id,
    )
    tx.run(
        "UPDATE standings SET score = wins WHERE player_id = ? AND ladder = 'zilch_solo'", player_id
    )
    standings.announce_change(tx)
