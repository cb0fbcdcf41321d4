"""Run benchmarks, and print each figure beside its target. Exits with 1 if any is missed."""

import argparse
import resource
from collections.abc import Callable, Iterator

from scripts.bench import (
    by_post,
    churn,
    crowd,
    doors,
    download,
    echo,
    estimates,
    house_rules,
    load,
    matches,
    page,
    scale,
    screens,
    siege,
    stored_games,
    tables,
    thinking,
    zilch_churn,
)
from scripts.bench.effort import Effort
from scripts.bench.machine import describe_machine
from scripts.bench.report import HEADINGS, Row

BENCHMARKS: dict[str, Callable[[Effort], Iterator[Row]]] = {
    "screens": screens.run,
    "load": load.run,
    "page": page.run,
    "crowd": crowd.run,
    "echo": echo.run,
    "churn": churn.run,
    "zilch-churn": zilch_churn.run,
    "siege": siege.run,
    "doors": doors.run,
    "tables": tables.run,
    "scale": scale.run,
    "matches": matches.run,
    "estimates": estimates.run,
    "house-rules": house_rules.run,
    "thinking": thinking.run,
    "by-post": by_post.run,
    "stored": stored_games.run,
    "download": download.run,
}


def main() -> int:
    names, effort = _arguments()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(describe_machine(), HEADINGS, sep="\n\n")
    has_missed = False
    for name in names:
        print(name, flush=True)
        for row in BENCHMARKS[name](effort):
            print(row, flush=True)
            has_missed |= row.is_missed
    return int(has_missed)


def _arguments() -> tuple[list[str], Effort]:
    full, known = Effort(), ", ".join(BENCHMARKS)
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{known} (default: all)")
    parser.add_argument(
        "--seconds", type=float, default=full.seconds, help="of each load (default: %(default)s)"
    )
    parser.add_argument(
        "--connects", type=int, default=full.connects, help="for churn (default: %(default)s)"
    )
    args = parser.parse_args()
    for name in args.names:
        if name not in BENCHMARKS:
            parser.error(f"there is no benchmark {name!r}. Choose from: {known}")
    if args.seconds < 2 or args.connects < 1000:
        parser.error("too short to measure: give at least --seconds 2 and --connects 1000")
    return args.names or list(BENCHMARKS), Effort(args.seconds, args.connects)


if __name__ == "__main__":
    raise SystemExit(main())
