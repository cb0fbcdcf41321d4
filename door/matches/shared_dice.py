"""Dice that are the same for every entrant: roll k of turn t, whatever was chosen before."""

import hmac

from door.core.dice import Dice, faces_of
from door.core.game import Decision
from door.store.transaction import Transaction


def dice_for(secret: bytes, game_number: int, decision: Decision) -> Dice:
    label = f"{game_number}:{decision.turn}:{decision.roll}".encode()
    drawn = int.from_bytes(hmac.digest(secret, label, "sha256"))
    return lambda count, sides: faces_of(drawn, count, sides)


def of_entrant(tx: Transaction, contest_id: int, player_id: int | None, decision: Decision) -> Dice:
    secret, game_number = tx.row(
        "SELECT secret, games_begun FROM contests JOIN entries ON contest_id = id"
        " WHERE id = ? AND player_id = ?",
        *(contest_id, player_id),
    )
    return dice_for(secret, game_number, decision)
