"""`dicedoor` with a wall clock that a test can set: python -m tests.faults.skewed FILE ...

The file holds the seconds to add. The other arguments are those of `tests.support.rigged`.
"""

import runpy
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    skew, true_time = Path(sys.argv.pop(1)), time.time
    time.time = lambda: true_time() + float(skew.read_text())
    if (boot := skew.with_suffix(".boot")).exists():
        booted_at, uptime = float(boot.read_text()), time.monotonic
        time.monotonic = lambda: uptime() - booted_at
    runpy.run_module("tests.support.rigged", run_name="__main__")
