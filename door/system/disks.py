"""Getting data onto a disk, and finding why one takes no more, which SQLite does not say."""

import os
import sys
from contextlib import suppress
from pathlib import Path

LEAST_FREE_BYTES = 64 * 1024  # Opening the database takes half of this.

if sys.platform == "win32":

    def is_read_only(directory: Path) -> bool:
        """On Windows, a read-only disk cannot be told from a lack of permission."""
        return False

    def flush(descriptor: int) -> None:
        os.fsync(descriptor)

    def flush_directory(directory: Path) -> None:
        """A directory cannot be opened here."""

else:

    def is_read_only(directory: Path) -> bool:
        return bool(os.statvfs(directory).f_flag & os.ST_RDONLY)

    def flush(descriptor: int) -> None:
        """On macOS, `fsync` leaves the data in the drive's own cache."""
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # Not every file system has it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)

    def flush_directory(directory: Path) -> None:
        """A file's new name is not on the disk until its directory is."""
        with suppress(OSError):  # A directory may be unreadable, and some mounts refuse.
            descriptor = os.open(directory, os.O_RDONLY)
            try:
                flush(descriptor)
            finally:
                os.close(descriptor)


def is_full(directory: Path) -> bool:
    from shutil import disk_usage

    return disk_usage(directory).free < LEAST_FREE_BYTES
