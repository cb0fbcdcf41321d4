"""The terminal that the command was typed in."""

import os

from door.lines.descriptors import STDIN, STDOUT, DescriptorLine
from door.term.charsets import Charset


class ConsoleLine(DescriptorLine):
    kind = "console"

    def __init__(self) -> None:
        super().__init__(STDIN, STDOUT)
        self.terminal_type = os.environ.get("TERM", "")
        if not (os.isatty(STDIN) and os.isatty(STDOUT)):
            self.is_dumb, self.charset = True, Charset.UTF8
        self.follow_window()
