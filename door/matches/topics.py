"""What matches broadcast about."""

from door.store.transaction import Transaction

LOBBY_TOPIC = "lobby"
INVITATION_TOPIC = "invitation"


def match_topic(match_id: int) -> str:
    return f"match {match_id}"


def talk_topic(match_id: int) -> str:
    return f"talk {match_id}"


def say(tx: Transaction, match_id: int, player_id: int, name: str, remark: str) -> None:
    tx.broadcast(talk_topic(match_id), (player_id, name, remark))
