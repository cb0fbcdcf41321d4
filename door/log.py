"""One size-bounded log for all the processes on a data directory."""

import logging
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from door import files
from door.errors import DoorError
from door.system import locks
from door.text import printable

FILE_NAME = "dicedoor.log"
LIMIT_BYTES = 1_000_000
RECENT_BYTES = 100_000
# Give this as a record's `extra` to skip it if it was logged lately, as each door would repeat it.
UNLESS_RECENT = {"unless_recent": True}

_log = logging.getLogger(__name__)


class SharedLog(logging.Handler):
    """Appends a record at a time. A full log becomes `dicedoor.log.1`, replacing the last."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(levelname)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        # Indented, a continuation cannot pass for a record of its own.
        entry = "\n    ".join(map(printable, self.format(record).split("\n"))) + "\n"
        with suppress(OSError, DoorError):  # A log that cannot be written never stops play.
            files.create(self._path)
            if hasattr(record, "unless_recent") and self._was_logged_lately(record.getMessage()):
                return
            with open(self._path, "a", encoding="utf-8", opener=locks.open_to_append) as log:
                log.write(entry)
                if log.tell() > LIMIT_BYTES:
                    self._rotate(log.fileno())

    def _was_logged_lately(self, message: str) -> bool:
        with self._path.open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - RECENT_BYTES))
            return printable(message).encode() in log.read()

    def _rotate(self, descriptor: int) -> None:
        if not locks.try_lock(descriptor, alone=True):
            return
        if os.path.samestat(os.fstat(descriptor), self._path.stat()):  # Or it is rotated already.
            self._path.replace(self._path.with_suffix(".log.1"))


def start_logging(data_dir: Path) -> None:
    """Send everything to the file: under a BBS, the caller would see standard error."""
    logging.basicConfig(handlers=[SharedLog(data_dir / FILE_NAME)], level=logging.ERROR, force=True)
    logging.getLogger("door").setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.unraisablehook = lambda lost: _log.error("Unraisable", exc_info=lost.exc_value)
    threading.excepthook = lambda lost: _log.error("A thread failed", exc_info=lost.exc_value)
