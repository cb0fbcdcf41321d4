"""Acting as the BBS's user, and finding what is closed to them."""

import os
import stat
import sys
from pathlib import Path
from typing import Any

from door.errors import DoorError

if sys.platform == "win32":
    HOW_TO_TRY = "If the BBS runs as another user, run this as that user too: {doctor}"

    def becoming(name: str) -> dict[str, Any]:
        raise DoorError(
            f"Windows needs {name}'s password. Run `runas /user:{name} cmd`, "
            "and then run this command in the window that opens."
        )

    def barrier_to(path: Path, name: str | None) -> Path | None:
        """Access lists are not read. But a profile is closed to other users unless opened."""
        return Path.home() if name is None and path.is_relative_to(Path.home()) else None

else:
    import pwd

    HOW_TO_TRY = "If the BBS runs as another user, check as them: sudo {doctor} --user NAME"

    def becoming(name: str) -> dict[str, Any]:
        """What `subprocess` needs in order to run something as this user."""
        user = _look_up(name)
        if os.geteuid():
            raise DoorError(f"Only root can act as {name}. Run the same command with sudo.")
        groups = os.getgrouplist(name, user.pw_gid)
        return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": groups}

    def barrier_to(path: Path, name: str | None) -> Path | None:
        """The first thing on the way, links followed, that is closed to this user or to any."""
        user = _look_up(name) if name else None
        groups = os.getgrouplist(user.pw_name, user.pw_gid) if user else []
        for end in (path, path.resolve()):
            for step in (*reversed(end.parents), end):
                found = step.stat()
                needed = stat.S_IXOTH  # To pass through a directory.
                if step == end:  # To read it, and to run it if its owner can.
                    needed = stat.S_IROTH | (stat.S_IXOTH if found.st_mode & stat.S_IXUSR else 0)
                # Their own three bits of the mode are moved down to where everybody's are.
                allowed = found.st_mode
                if user and found.st_uid == user.pw_uid:
                    allowed >>= 6
                elif found.st_gid in groups:
                    allowed >>= 3
                if allowed & needed != needed:
                    return step
        return None

    def _look_up(name: str) -> pwd.struct_passwd:
        try:
            return pwd.getpwnam(name)
        except KeyError:
            raise DoorError(f"There is no user {name}. Give the one that runs the BBS.") from None
