"""Hidden files that take their real names only once they are whole."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from door.system import processes, stopping

_COMPANIONS = ("-journal", "-wal", "-shm")  # SQLite's, if the draft is a database.
# The second form is release 1.0's, for a backup.
_NAME = rf"\.(?:.+\.dicedoor-|\d{{8}}-\d{{6}}-.+\.db\.)(\d{{1,9}})(?:{'|'.join(_COMPANIONS)})?"


@contextmanager
def beside(path: Path) -> Iterator[Path]:
    """An empty, private file. Unless it is moved, it is gone afterwards, even after a stop."""
    clear_abandoned(path.parent)
    draft = path.with_name(f".{path.name}.dicedoor-{os.getpid()}")
    with stopping.if_stopped(partial(_discard, draft)):
        try:
            draft.touch(0o600)
            yield draft
        finally:
            _discard(draft)


@cache  # A server writes its bulletins all day.
def clear_abandoned(directory: Path) -> None:
    """Remove the drafts of processes that were killed."""
    with suppress(OSError):
        for name in os.listdir(directory):
            if (found := re.fullmatch(_NAME, name)) and not processes.is_running(int(found[1])):
                _discard(directory / name)


def _discard(draft: Path) -> None:
    for ending in ("", *_COMPANIONS):
        with suppress(OSError):
            os.unlink(f"{draft}{ending}")
