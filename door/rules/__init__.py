"""The games' rules, odds and computer players: a pure library, with no I/O or clock."""

from collections.abc import Mapping
from typing import Any

__all__: list[str] = []

GameOptions = Mapping[str, Any]  # As JSON would have them.
