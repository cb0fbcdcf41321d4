"""Fuzz each parser with atheris, and then whole calls with random keys. Exits with 1 on a finding.

What is learnt, and any input that fails, is kept in build/fuzz.
"""

import argparse
import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.fuzz import monkeys
from tests.fuzz.targets import TARGETS
from tests.support.site import ROOT, Site

KEPT = ROOT / "build" / "fuzz"
CALLS = "calls"


def fuzz_parser(name, seconds):
    corpus = KEPT / name
    corpus.mkdir(parents=True, exist_ok=True)
    options = [f"-max_total_time={seconds}", "-timeout=5", f"-artifact_prefix={KEPT}/{name}-"]
    command = [sys.executable, "-m", "tests.fuzz.engine", name, corpus, *options]
    run = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    if run.returncode:
        print(f"{name}: FAILED\n{run.stdout[-3000:]}")
    else:
        print(f"{name:<18}{int(re.search(r'Done ([0-9]+) runs', run.stdout)[1]):>12,} executions")
    return not run.returncode


async def fuzz_calls(seed, seconds):
    until = time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as directory:
        site = Site(Path(directory))
        try:
            tally = await monkeys.let_loose(site, seed, lambda tally: time.monotonic() > until)
        except AssertionError:
            print(f"{CALLS}: FAILED with --seed {seed}\n{traceback.format_exc()}")
            return False
        finally:
            await site.close()
    print(f"{CALLS:<18}{tally.bursts:>12,} bursts of input in {tally.calls} calls, seed {seed}")
    return True


def main():
    known = [*TARGETS, CALLS]
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--seconds", type=int, default=30, help="for each (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="for the calls")
    args = parser.parse_args()
    if args.seconds < 1 or not set(args.names) <= set(known):
        parser.error(f"give at least --seconds 1, and names from: {', '.join(known)}")
    sys.stdout.reconfigure(line_buffering=True)
    passed = [
        asyncio.run(fuzz_calls(args.seed, args.seconds))
        if name == CALLS
        else fuzz_parser(name, args.seconds)
        for name in args.names or known
    ]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
