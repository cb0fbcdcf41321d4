"""Files in the data directory, which the sysop and the BBS may use as different users."""

import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from door.errors import DoorError
from door.system import locks, owners

PRIVATE = 0o600
PUBLIC = 0o644


class DirectoryInUse(DoorError):
    """Another process holds the data directory in a way that shuts this one out."""


def share(path: Path, mode: int = PRIVATE) -> None:
    """Open a file of ours to whoever may write its directory, whatever the umask."""
    directory = path.parent.stat()
    if directory.st_mode & stat.S_IWGRP:
        mode |= stat.S_IRGRP | stat.S_IWGRP
        owners.give_to_group_of_directory(path)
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
        f"User {owners.current_user()} may not write {path}. {owners.how_to_share(path.parent)}"
    )


def replace(path: Path, data: bytes, mode: int) -> None:
    """A reader finds the whole of the old file or the whole of the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.chmod(mode)
        share(draft, mode)
        locks.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def make_directory(path: Path) -> None:
    """One that is as open as its parent."""
    with suppress(FileExistsError):
        path.mkdir(parents=True)
        parent = path.parent.stat()
        owners.give_to_group_of_directory(path)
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
