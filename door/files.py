"""Files in the data directory, which the sysop and the BBS may use as different Unix users."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from door.errors import DoorError

PRIVATE = 0o600
PUBLIC = 0o644


def share(path: Path, mode: int = PRIVATE) -> None:
    """Open a file of ours to whoever may write its directory, whatever the umask."""
    directory = path.parent.stat()
    if directory.st_mode & stat.S_IWGRP:
        mode |= stat.S_IRGRP | stat.S_IWGRP
        with suppress(PermissionError, FileNotFoundError):
            os.chown(path, -1, directory.st_gid)
    if directory.st_mode & stat.S_IWOTH and not directory.st_mode & stat.S_ISVTX:
        mode |= stat.S_IROTH | stat.S_IWOTH
    with suppress(PermissionError, FileNotFoundError):  # Another user's file: they shared it.
        path.chmod(mode)


def create(path: Path, mode: int = PRIVATE) -> None:
    """Make an empty shared file, and its directory, unless it is there already."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(mode, exist_ok=False)
            share(path, mode)
    except PermissionError as error:
        raise forbidden(path) from error
    except OSError as error:
        raise DoorError(
            f"Cannot create {path}: {error.strerror}. Put that right, or choose another --data-dir."
        ) from error


def forbidden(path: Path) -> DoorError:
    return DoorError(
        f"User {os.geteuid()} may not write {path}. Put the sysop and the BBS in one group, then "
        f"run: chgrp -R GROUP {path.parent} && chmod -R g+rwX {path.parent}"
    )
