"""The other boards whose callers share this game, and how they rank."""

import hashlib
import re
import secrets
from typing import NamedTuple

from door.errors import Refusal
from door.players import presence
from door.players.players import Identity, Kind
from door.plugin import Games, Ladder, Plugin
from door.reasons import Reason
from door.scores import standings
from door.scores.standings import ScoreTable
from door.settings import Settings
from door.store.transaction import Transaction
from door.text import clip, tidy

SCORES_COUNTED = 5
LONGEST_ALIAS = 30
_TAG = r"[A-Za-z0-9!_-]{1,8}"
_SECRET = r"[0-9A-Fa-f]{24}"


class Board(NamedTuple):
    tag: str
    is_revoked: bool
    added_at: float
    players: int


class BoardStanding(NamedTuple):
    rank: int
    name: str
    score: int  # The sum of its best players' scores.
    best_player: str


def checked_tag(typed: str) -> str:
    tag = typed.removeprefix("[").removesuffix("]")
    if not re.fullmatch(_TAG, tag):
        raise Refusal(Reason.NOT_A_TAG)
    return tag.upper()


def add(tx: Transaction, tag: str) -> str:
    """Returns the secret, which is not kept. A revoked board keeps its players."""
    if tx.value("SELECT secret_hash FROM boards WHERE tag = ?", tag):
        raise Refusal(Reason.BOARD_HAS_A_SECRET, tag=tag)
    secret = secrets.token_hex(12)
    tx.run(
        "INSERT INTO boards VALUES (?, ?, ?)"
        " ON CONFLICT (tag) DO UPDATE SET secret_hash = excluded.secret_hash",
        *(tag, _hashed(secret), tx.now),
    )
    return secret


def revoke(tx: Transaction, tag: str) -> None:
    if not tx.run("UPDATE boards SET secret_hash = NULL WHERE tag = ?", tag).rowcount:
        raise Refusal(Reason.NO_SUCH_BOARD, tag=tag)
    for (player_id,) in tx.rows(
        "SELECT coalesce(merged_into, id) FROM players WHERE (kind, board) = (?, ?)",
        Kind.LEAGUE,
        tag,
    ):
        presence.hang_up(tx, player_id, "Your board has left the league.")


def exists(tx: Transaction) -> bool:
    return bool(tx.row("SELECT 1 FROM boards"))


def existed_by(tx: Transaction, moment: float) -> bool:
    return bool(tx.row("SELECT 1 FROM boards WHERE added_at < ?", moment))


def tags(tx: Transaction) -> list[str]:
    return [tag for (tag,) in tx.rows("SELECT tag FROM boards")]


def boards(tx: Transaction) -> list[Board]:
    rows = tx.rows(
        "SELECT tag, secret_hash IS NULL, added_at,"
        " (SELECT count(*) FROM players WHERE kind = ? AND board = tag AND NOT is_gone)"
        " FROM boards",
        Kind.LEAGUE,
    )
    return [Board(*row) for row in rows]


def identify(tx: Transaction, secret: str, user: str) -> Identity:
    """The secret alone says which board this is. The tag that it claims must agree.

    ENiGMA½ has no field for a secret, so its sysop puts that in front of the tag.
    """
    if joined := re.fullmatch(rf"({_SECRET})(\[.*)", user, re.DOTALL):
        secret, user = joined.groups()
    tag = tx.value("SELECT tag FROM boards WHERE secret_hash = ?", _hashed(secret))
    claim = re.fullmatch(rf"\[({_TAG})\] ?(.+)", tidy(user))
    if not tag:
        raise Refusal(Reason.NOT_A_BOARDS_SECRET)
    if not claim or claim[1].upper() != tag or secret.lower() in claim[2].lower():
        raise Refusal(Reason.NOT_THAT_BOARDS_USER, tag=tag)
    return Identity(Kind.LEAGUE, f"[{tag}]{clip(claim[2], LONGEST_ALIAS)}", tag)


def game_of(games: Games) -> Plugin:
    """The one by which boards are ranked."""
    return next(game for game in games.values() if game.has_league)


def ladder_of(games: Games) -> Ladder:
    return game_of(games).ladders[0]


def name_of(tag: str, settings: Settings) -> str:
    """This board's own players count as one board, which has no tag."""
    return f"[{tag}]" if tag else settings.board_name or "This board"


def ranking(tx: Transaction, season_id: int) -> list[BoardStanding]:
    """The boards' table for a season. It is empty until there is a league."""
    table_id = standings.live_id(tx, ScoreTable(ladder_of(tx.games).name, season_id))
    found = totals(tx, table_id) if exists(tx) else []
    scores = [total for _, total, _ in found]
    return [
        BoardStanding(scores.index(total) + 1, name_of(tag, tx.settings), total, best)
        for tag, total, best in found
    ]


def totals(tx: Transaction, table_id: int) -> list[tuple[str, int, str]]:
    """Each board's tag, total and best player. The highest first."""
    leaders = {
        tag: tx.rows(
            "SELECT score, (SELECT label FROM players WHERE id = player_id)"
            f" FROM {standings.LISTED_SQL} AND league_tag = ? ORDER BY ranking DESC, reached"
            " LIMIT ?",
            *(table_id, tag, SCORES_COUNTED),
        )
        for tag in (*tags(tx), "")
    }
    found = [
        (tag, sum(row[0] for row in rows), rows[0][1]) for tag, rows in leaders.items() if rows
    ]
    return sorted(found, key=lambda total: -total[1])


def _hashed(secret: str) -> str:
    """A secret is 96 random bits, so it needs no slow hash. Some hosts change its case."""
    return hashlib.sha256(secret.lower().encode()).hexdigest()
