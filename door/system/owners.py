"""Users and groups."""

import os
from contextlib import suppress
from pathlib import Path


def current_user() -> str:
    return str(os.geteuid())


def give_to_group_of_directory(path: Path) -> None:
    with suppress(PermissionError, FileNotFoundError):  # Only its owner may.
        os.chown(path, -1, path.parent.stat().st_gid)
