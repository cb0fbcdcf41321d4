"""The machine's time zone."""

import os


def of_machine() -> str:
    """Not this process's own: TZ may be set for one command, and a board's zone is for good."""
    import tzlocal

    own = os.environ.pop("TZ", None)
    try:
        return tzlocal.get_localzone_name() or "UTC"
    finally:
        if own is not None:
            os.environ["TZ"] = own
