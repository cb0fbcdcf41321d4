"""A door's launch from the download that `scripts/package` built, and from this environment."""

import shutil
from collections.abc import Iterator
from statistics import median

from door import __version__
from scripts.bench import doors, host
from scripts.bench.callers import Callers
from scripts.bench.effort import Effort
from scripts.bench.report import Row, milliseconds
from scripts.bench.site import Site


def run(effort: Effort) -> Iterator[Row]:
    archive = next(host.ROOT.glob(f"dist/dicedoor-{__version__}-linux-*"), None)
    if archive is None:
        raise SystemExit("Run scripts/package first.")
    host.compile_door()
    with Site.temporary() as site, Callers() as callers:
        shutil.unpack_archive(archive, site.data_dir)
        (account,) = site.make_bbs_users(1)
        programs = (site.data_dir / "dicedoor" / "dicedoor", host.SCRIPT)
        pairs = [
            [doors.launch_seconds(site.data_dir, callers, account, one) for one in programs]
            for _ in range(doors.LAUNCHES)
        ]
    packed, installed = zip(*pairs, strict=True)
    yield milliseconds("launch from the download", packed, 50)
    yield milliseconds("launch from this virtual environment", installed, 50)
    yield Row("the first against the second", median(packed) / median(installed), "x", 1)
