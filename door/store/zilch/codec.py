"""A table as JSON, for its row and for its events."""

import json
from typing import Any

from door.games.zilch.rules.table import Deed, Happening, Phase, Rules, Seat, Table, Turn


def encode(table: Table) -> str:
    return json.dumps(table, default=vars, separators=(",", ":"))


def decode(state: str) -> Table:
    fields = json.loads(state, object_hook=_with_tuples)
    return Table(
        **fields
        | {
            "rules": Rules(**fields["rules"]),
            "seats": tuple(seat and Seat(**seat) for seat in fields["seats"]),
            "phase": Phase(fields["phase"]),
            "turn": Turn(**fields["turn"]),
            "last_turn": Turn(**fields["last_turn"]),
            "happenings": tuple(
                Happening(**one | {"deed": Deed(one["deed"])}) for one in fields["happenings"]
            ),
        }
    )


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(held) if isinstance(held, list) else held for name, held in fields.items()}
