"""Simulate one board after another, through so many crashes each. Exits with 1 on a finding.

Each board has its own seed. For all that happened to one: --seed N --boards 1 --story
"""

import argparse
import sys
from collections import Counter

from tests.simulation.run import simulate

MOST_PROBLEMS_SHOWN = 10


def find_nothing(seeds, crashes, *, tells_story):
    figures, is_sound = Counter(), True
    for seed in seeds:
        problems, more_figures, story, fingerprint = simulate(seed, crashes)
        verdict = f"Seed {seed}: {len(problems)} problems, fingerprint {fingerprint}"
        print(*story * tells_story, verdict, *problems[:MOST_PROBLEMS_SHOWN], sep="\n")
        figures += more_figures
        is_sound &= not problems
    print(*(f"{count:>10,} {what}" for what, count in sorted(figures.items())), sep="\n")
    return is_sound


def main():
    parser = argparse.ArgumentParser(prog="scripts/simulate", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first (default: %(default)s)")
    parser.add_argument("--boards", type=int, default=40, help="(default: %(default)s)")
    parser.add_argument("--crashes", type=int, default=250, help="for each (default: %(default)s)")
    parser.add_argument("--story", action="store_true", help="print all that happens")
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    seeds = range(args.seed, args.seed + args.boards)
    return int(not find_nothing(seeds, args.crashes, tells_story=args.story))


if __name__ == "__main__":
    sys.exit(main())
