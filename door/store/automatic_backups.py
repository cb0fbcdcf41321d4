"""The copies made before a sysop's change: TIME-before-COMMAND-SERIAL.db.

Each command has an allowance of its own, so many small changes never push out a rare, large one.
Their order is that of their serial numbers, as the clock may have been set back.
"""

import logging
import re
from pathlib import Path

from door.store import backups, database

KEPT_FOR_EACH_COMMAND = 20

log = logging.getLogger(__name__)


def next_path(data_dir: Path, command: str) -> Path:
    made = _made(data_dir / database.BACKUPS, command)
    return backups.new_path(data_dir, f"before-{command}-{made[-1][0] + 1 if made else 1}")


def prune(newest: Path, command: str) -> None:
    others = [path for _, path in _made(newest.parent, command) if path != newest]
    for old in others[: 1 - KEPT_FOR_EACH_COMMAND]:
        try:
            old.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Cannot remove the old backup %s: %s", old, error.strerror)


def _made(directory: Path, command: str) -> list[tuple[int, Path]]:
    """With their serial numbers, the oldest first. Those of release 1.0 mostly have none."""
    ours = re.compile(rf"\d{{8}}-\d{{6}}-before-{re.escape(command)}(?:-(\d+))?\.db")
    named = ((ours.fullmatch(path.name), path) for path in directory.glob("*.db"))
    return sorted((int(found[1] or 0), path) for found, path in named if found)
