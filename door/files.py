"""Files in the data directory, which the sysop and the BBS may use as different users."""

import errno
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from door import atomic_write
from door.errors import DoorError
from door.system import disks, locks, owners

PRIVATE = 0o600
PUBLIC = 0o644
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
FULL = "the disk is full. Free some space on it."
READ_ONLY = "the disk is mounted read-only. Mount it for writing."


class DirectoryInUse(DoorError):
    """Another process holds the data directory in a way that shuts this one out."""


def share(path: Path, mode: int = PRIVATE, *, like: Path | None = None) -> None:
    """Give a file to whoever may write its directory (or `like`), whatever the umask."""
    model = like or path.parent
    theirs = model.stat().st_mode
    owners.give_to_owners_of(model, path)
    if theirs & stat.S_IWGRP:
        mode |= stat.S_IRGRP | stat.S_IWGRP
    if theirs & stat.S_IWOTH and not theirs & stat.S_ISVTX:
        mode |= stat.S_IROTH | stat.S_IWOTH
    with suppress(PermissionError, FileNotFoundError):  # Another user's file: they shared it.
        path.chmod(mode)


def create(path: Path) -> None:
    """Make an empty shared file, and its directory, unless it is there already."""
    create_data_dir(path.parent)
    try:
        with suppress(FileExistsError):
            path.touch(PRIVATE, exist_ok=False)
            share(path)
    except OSError as error:
        raise unwritable(path, error) from error


def create_data_dir(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        otherwise = f"{error.strerror}. Make it by hand, or use another --data-dir."
        raise DoorError(f"Cannot create {path}: {disk_fault(error) or otherwise}") from error


def disk_fault(error: OSError) -> str:
    """The cause and the remedy, if it is the disk that refused. No permission would help then."""
    if error.errno in NO_ROOM:
        return FULL
    return READ_ONLY if error.errno == errno.EROFS else ""


def disk_state(directory: Path) -> str:
    """Like `disk_fault`, but found by looking at the disk, when there is no errno to go by."""
    with suppress(OSError):
        if disks.is_read_only(directory):
            return READ_ONLY
        if disks.is_full(directory):
            return FULL
    return ""


def unwritable(path: Path, error: OSError) -> DoorError:
    if isinstance(error, PermissionError):
        return forbidden(path)
    otherwise = f"{error.strerror}. Check its directory and the disk."
    return DoorError(f"Cannot write {path}: {disk_fault(error) or otherwise}")


def forbidden(path: Path) -> DoorError:
    if disk_state(path.parent) == READ_ONLY:
        return DoorError(f"Cannot write {path}: {READ_ONLY}")
    return DoorError(
        f"User {owners.current_user()} may not write {path}. {owners.how_to_share(path.parent)}"
    )


def replace(path: Path, data: bytes, mode: int, *, is_durable: bool = False) -> None:
    """A reader finds the whole of the old file or the whole of the new."""
    with atomic_write.beside(path) as draft:
        draft.write_bytes(data)
        draft.chmod(mode)
        share(draft, mode)
        if is_durable:
            put_in_place(draft, path)
        else:
            locks.replace(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a draft so that a power cut cannot undo it. Never use it on an open database."""
    with draft.open("r+b") as file:
        disks.flush(file.fileno())
    locks.replace(draft, path)
    disks.flush_directory(path.parent)


def write(path: Path, data: bytes, mode: int) -> None:
    """For a file that is not soon made again: it is whole even after a power cut."""
    create_data_dir(path.parent)
    try:
        replace(path, data, mode, is_durable=True)
    except OSError as error:
        raise unwritable(path, error) from error


def make_directory(path: Path) -> None:
    """Make a directory with the same owners and group access as its parent."""
    with suppress(FileExistsError):
        path.mkdir(parents=True)
        parent = path.parent.stat()
        owners.give_to_owners_of(path.parent, path)
        if parent.st_mode & stat.S_IWGRP and not parent.st_mode & stat.S_ISVTX:
            path.chmod(stat.S_IMODE(parent.st_mode))


@contextmanager
def holding(directory: Path, *, alone: bool = False) -> Iterator[None]:
    """Every process with the database open holds its directory. The kernel lets go at a crash."""
    with ExitStack() as stack:
        try:
            is_held = stack.enter_context(locks.try_lock_directory(directory, alone=alone))
        except PermissionError as error:
            raise forbidden(directory / "*") from error
        except OSError as error:
            raise DoorError(
                f"Cannot lock {directory}: {error.strerror}. Use a directory on a local disk."
            ) from error
        if not is_held:
            raise DirectoryInUse(
                "Somebody is on, or a server or a --watch is running. Stop them, and try again."
                if alone
                else "The sysop is restoring a backup, or upgrading. Try again in a moment."
            )
        yield
