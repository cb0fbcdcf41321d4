"""Where the `dicedoor` command starts."""

import gc


def main() -> int:
    gc.disable()  # Until `cli` has loaded the command: nothing that is imported is garbage.
    from door import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
