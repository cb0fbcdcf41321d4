"""Whether another process is still there."""

import sys

if sys.platform == "win32":
    import _winapi

    def _look_for(pid: int) -> None:
        _winapi.CloseHandle(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid))

else:
    import os

    def _look_for(pid: int) -> None:
        os.kill(pid, 0)


def is_running(pid: int) -> bool:
    try:
        _look_for(pid)
    except OSError as error:
        return isinstance(error, PermissionError)  # Another user's.
    return True
