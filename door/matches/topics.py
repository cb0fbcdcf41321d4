"""What matches broadcast about."""

from enum import StrEnum

from door.scores import news
from door.store.transaction import Transaction

LOBBY_TOPIC = "lobby"
INVITATION_TOPIC = "invitation"  # To everybody.
SUMMONS_TOPIC = "summons"  # To one player, wherever they are in the door.


class Summons(StrEnum):
    INVITED = "invited"
    CHALLENGED = "challenged"
    YOUR_VISIT = "your visit"
    REMOVED = "removed"
    NOTE = "note"


def match_topic(match_id: int) -> str:
    return f"match {match_id}"


def talk_topic(room: int) -> str:
    return f"talk {room}"


def summon(tx: Transaction, player_id: int, summons: Summons, by: str, game: str) -> None:
    tx.broadcast(SUMMONS_TOPIC, (player_id, summons, by, game))
    tx.broadcast(news.player_topic(player_id))
