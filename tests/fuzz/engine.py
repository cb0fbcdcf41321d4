"""One target under atheris: python -m tests.fuzz.engine NAME CORPUS [libFuzzer's options]"""

import sys
from pathlib import Path


def main(program, name, corpus, *options):
    import atheris  # pytest imports this file too, and CI has no atheris.

    with atheris.instrument_imports(include=["door"]):
        from tests.fuzz.targets import TARGETS

    check, seeds = TARGETS[name]
    for number, seed in enumerate(seeds):
        Path(corpus, f"seed-{number}").write_bytes(seed)
    atheris.Setup([program, corpus, *options], lambda data: check(data))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv)
