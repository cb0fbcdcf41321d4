"""Why a disk takes no more. SQLite and `os.access` say only that it does not."""

import os
import sys
from pathlib import Path

LEAST_FREE_BYTES = 64 * 1024  # Opening the database takes half of this.

if sys.platform == "win32":

    def is_read_only(directory: Path) -> bool:
        """Here that cannot be told from being forbidden."""
        return False

else:

    def is_read_only(directory: Path) -> bool:
        return bool(os.statvfs(directory).f_flag & os.ST_RDONLY)


def is_full(directory: Path) -> bool:
    from shutil import disk_usage

    return disk_usage(directory).free < LEAST_FREE_BYTES
