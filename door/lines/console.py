"""The terminal that the command was typed in."""

import asyncio
import os
import signal
from contextlib import suppress

from door.lines.descriptors import STDIN, STDOUT, DescriptorLine
from door.term.charsets import Charset


class ConsoleLine(DescriptorLine):
    kind = "console"

    def __init__(self) -> None:
        super().__init__(STDIN, STDOUT)
        self.terminal_type = os.environ.get("TERM", "")
        if not (os.isatty(STDIN) and os.isatty(STDOUT)):
            self.is_dumb, self.charset = True, Charset.UTF8
        self._measure()
        asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, self._measure)

    def _measure(self) -> None:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(STDOUT)
            self.describe(size=(columns, rows))
