"""The terminal that the command was typed in."""

import os

from door.lines.descriptors import DescriptorLine
from door.system import loans
from door.term.charsets import Charset


class ConsoleLine(DescriptorLine):
    kind = "console"

    def __init__(self) -> None:
        is_at_terminal = loans.is_terminal(loans.STDIN) and loans.is_terminal(loans.STDOUT)
        super().__init__(loans.of_stdio())
        self.terminal_type = os.environ.get("TERM", "")
        self.is_dumb = not is_at_terminal
        if self.is_dumb or loans.is_unicode_console():
            self.charset = Charset.UTF8
        self.follow_window()
