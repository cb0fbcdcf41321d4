"""Files in the data directory, which the sysop and the BBS may use as different Unix users."""

import fcntl
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    create_data_dir(path.parent)
    try:
        with suppress(FileExistsError):
            path.touch(mode, exist_ok=False)
            share(path, mode)
    except PermissionError as error:
        raise forbidden(path) from error
    except OSError as error:
        raise DoorError(f"Cannot create {path}: {error.strerror}. Check the disk.") from error


def create_data_dir(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DoorError(
            f"Cannot create {path}: {error.strerror}. Make it by hand, or use another --data-dir."
        ) from error


def forbidden(path: Path) -> DoorError:
    return DoorError(
        f"User {os.geteuid()} may not write {path}. Put the sysop and the BBS in one group, then "
        f"run: chgrp -R GROUP {path.parent} && chmod -R g+rwX {path.parent}"
    )


def replace(path: Path, data: bytes, mode: int) -> None:
    """A reader finds the whole of the old file or the whole of the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.chmod(mode)
        share(draft, mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def make_directory(path: Path) -> None:
    """One that is as open as its parent."""
    with suppress(FileExistsError):
        path.mkdir(parents=True)
        parent = path.parent.stat()
        with suppress(PermissionError):
            os.chown(path, -1, parent.st_gid)
        if parent.st_mode & stat.S_IWGRP and not parent.st_mode & stat.S_ISVTX:
            path.chmod(stat.S_IMODE(parent.st_mode))


@contextmanager
def holding(directory: Path, *, alone: bool = False) -> Iterator[None]:
    """Every process with the database open holds its directory. The kernel lets go at a crash."""
    try:
        descriptor = os.open(directory, os.O_RDONLY)
    except PermissionError as error:
        raise forbidden(directory / "*") from error
    try:
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise DoorError(
                "Somebody is on, or a server or a --watch is running. Stop them, and try again."
                if alone
                else "The sysop is restoring a backup. Try again in a moment."
            ) from None
        yield
    finally:
        os.close(descriptor)
