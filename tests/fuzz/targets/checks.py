"""What the targets have in common."""

import re
from collections.abc import Callable
from typing import NamedTuple

from door.term.charsets import Charset

CONTROL_BYTE = re.compile(rb"[\0-\x1f\x7f\xff]")


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: list[bytes]


def splittings(data):
    """Whole, a byte at a time, and in pieces whose size the input chooses."""
    sizes = (len(data) or 1, 1, 2 + sum(data) % 11)
    return [[data[at : at + size] for at in range(0, len(data), size)] for size in sizes]


def the_same(results):
    first, *others = results
    assert all(other == first for other in others), (first, others)
    return first


def require_harmless(text):
    assert text.isprintable(), text
    for charset in Charset:
        assert not CONTROL_BYTE.search(charset.bytes_of(text)), text
