"""Who may use a file."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":

    def current_user() -> str:
        return os.environ.get("USERNAME", "?")

    def give_to_owners_of(model: Path, path: Path) -> None:
        """A file here inherits its directory's access list."""

    def may_write(path: Path) -> bool:
        """`os.access` knows nothing of access lists."""
        try:
            if not path.is_dir():
                path.open("r+b").close()
        except OSError:
            return False
        return True

    def is_root_among_others(*paths: Path) -> bool:
        return False

    def how_to_share(directory: Path) -> str:
        return f'As an administrator, run: icacls "{directory}" /grant "BBS_USER:(OI)(CI)M" /T'

else:

    def current_user() -> str:
        import pwd

        try:
            return pwd.getpwuid(os.geteuid()).pw_name
        except KeyError:
            return str(os.geteuid())

    def give_to_owners_of(model: Path, path: Path) -> None:
        """Give `path` the model's group. Root also gives it the model's user, who needs it."""
        theirs = model.stat()
        user = theirs.st_uid if os.geteuid() == 0 else -1
        with suppress(PermissionError, FileNotFoundError):  # Only a file's owner may do this.
            os.chown(path, user, theirs.st_gid, follow_symlinks=False)

    def may_write(path: Path) -> bool:
        """Without opening it: closing a database would drop this process's locks on it."""
        return os.access(path, os.R_OK | os.W_OK)

    def is_root_among_others(*paths: Path) -> bool:
        """Whether this process is root, and somebody else may write to any of those paths."""
        found = [path.stat() for path in paths if path.exists()]
        return os.geteuid() == 0 and any(map(_is_writable_by_more_than_root, found))

    def _is_writable_by_more_than_root(found: os.stat_result) -> bool:
        by_another_group = found.st_gid != 0 and found.st_mode & stat.S_IWGRP
        return bool(found.st_uid != 0 or by_another_group or found.st_mode & stat.S_IWOTH)

    def how_to_share(directory: Path) -> str:
        from shlex import quote

        name = quote(str(directory))
        return (
            "Put the sysop and the BBS in one group, then run: "
            f"chgrp -R GROUP {name} && chmod -R g+rwX {name}"
        )
