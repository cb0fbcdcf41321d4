"""Setting the wall clock of every process that a site runs."""

import sys
import time
from datetime import datetime
from zoneinfo import ZoneInfo


class Clock:
    def __init__(self, site, zone="UTC"):
        self._skew, self._zone, command = site.directory / "skew", ZoneInfo(zone), site.command
        launcher = [sys.executable, "-m", "tests.faults.skewed", str(self._skew)]
        site.command = lambda *words: launcher + command(*words)[3:]

    def set(self, local):
        moment = datetime.fromisoformat(local).replace(tzinfo=self._zone)
        draft = self._skew.with_suffix(".new")
        draft.write_text(str(skew := moment.timestamp() - time.time()))
        draft.replace(self._skew)
        return skew

    def restart_the_machine(self):
        """For processes that start from now on, the monotonic clock begins again at zero."""
        self._skew.with_suffix(".boot").write_text(str(time.monotonic()))
