"""Holding a diary to what is stored: the same moves, in the same order, told in the same way.

A key that was sent as the line dropped may or may not have counted.
"""

from collections import Counter
from typing import NamedTuple


class Entry(NamedTuple):
    key: str
    scores: tuple[int, ...] = ()  # On show when it was sent.
    told: object = ""  # None if the line dropped first.


def disagreement(diary, stored):
    """The first, in words; or nothing."""
    counts = {0}  # Each number of stored entries that the diary so far could account for.
    for entry in diary:
        is_cut_off = entry.told is None
        further = {
            count + 1
            for count in counts
            if count < len(stored)
            and entry == (stored[count]._replace(told=None) if is_cut_off else stored[count])
        }
        if not (further or is_cut_off):
            return f"saw {entry}, where {stored[max(counts) :][:1]} is stored"
        counts = counts | further if is_cut_off else further
    return "" if len(stored) in counts else f"never sent {stored[max(counts) :]}"


def figures(diary, stored, where):
    seen = sum(entry.told is not None for entry in diary)
    return Counter(
        {
            f"moves {where} seen": seen,
            f"moves {where} cut off": len(diary) - seen,
            f"moves {where} cut off, and stored": len(stored) - seen,
        }
    )
