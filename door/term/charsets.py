"""The two character sets that callers use, and telling which one a terminal speaks."""

import codecs
from enum import StrEnum

from door.text import cells_of


class Charset(StrEnum):
    CP437 = "cp437"
    UTF8 = "utf-8"

    def bytes_of(self, text: str) -> bytes:
        return text.encode(self, errors=_MISSING)


_MISSING = "a question mark a cell"


def _question_marks(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "?" * sum(map(cells_of, error.object[error.start : error.end])), error.end


codecs.register_error(_MISSING, _question_marks)

# One character to a UTF-8 terminal and three to a CP437 one. Then: "where is your cursor?"
PROBE = "\r▄\x1b[6n".encode()
BY_PROBED_COLUMN = {2: Charset.UTF8, 4: Charset.CP437}

_BBS_TERMINALS = ("syncterm", "ansi", "pcansi", "pc-ansi", "cterm", "netrunner", "qodem")
_DUMB_TERMINALS = ("dumb", "tty", "glasstty")


def by_terminal_type(terminal_type: str) -> Charset:
    is_bbs_terminal = terminal_type.lower().startswith(_BBS_TERMINALS)
    return Charset.CP437 if is_bbs_terminal or not terminal_type else Charset.UTF8


def is_dumb(terminal_type: str) -> bool:
    return terminal_type.lower().startswith(_DUMB_TERMINALS)
