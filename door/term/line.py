"""A way in, as the rest of the door sees it: bytes both ways, and what is known of the far end."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple, Protocol

from door.limits import Allowance
from door.term.charsets import Charset

FASTEST_STILL_BAUD = 9600  # At this speed or less, nothing is animated.
INPUT_BURST_BYTES = 16 * 1024
INPUT_BYTES_A_SECOND = 4 * 1024
FLOODED = "That was far more input than anybody types, so this call is over."
# Parting words stay up for this long whatever is typed, and then until a key or the end of reading.
GLANCE_SECONDS = 1.5
CHARACTERS_READ_A_SECOND = 30


class Keypad(NamedTuple):
    """For a line that can show buttons: each key with its name, and any prompt being answered."""

    buttons: tuple[tuple[str, str], ...]
    prompt: str = ""
    is_secret: bool = False


class Typing(Enum):
    """How what the caller types reaches us."""

    KEYS = auto()  # Each as it is pressed.
    LINES = auto()  # On Enter, and the client has shown it already.
    EITHER = auto()
    HABIT = auto()  # Each as it is pressed, by somebody used to following it with Enter.


class Receiver(Protocol):
    def line_received(self, data: bytes) -> None: ...
    def line_described(self) -> None: ...
    def line_ended(self, reason: str) -> None: ...


class _Unanswered:
    """Holds what arrives before a terminal is listening."""

    def __init__(self) -> None:
        self.data = b""
        self.reason: str | None = None

    def line_received(self, data: bytes) -> None:
        self.data += data

    def line_described(self) -> None:
        pass

    def line_ended(self, reason: str) -> None:
        self.reason = reason


class _Onlooker:
    """Waits for a key, or for the line to end."""

    def __init__(self) -> None:
        self.is_done = asyncio.Event()
        self._heeds_keys_from = asyncio.get_running_loop().time() + GLANCE_SECONDS

    def line_received(self, data: bytes) -> None:
        if data and asyncio.get_running_loop().time() >= self._heeds_keys_from:
            self.is_done.set()

    def line_described(self) -> None:
        pass

    def line_ended(self, reason: str) -> None:
        self.is_done.set()


class Line(ABC):
    kind = ""  # As who's on shows it.
    address = ""  # On a network.
    node = ""  # Of a BBS.
    is_private = True  # Whether a password typed here is safe from onlookers.
    baud = 0  # 0 when it is fast or unknown.
    charset: Charset | None = None  # None: ask the terminal.
    is_charset_assumed = False  # A host's usual one, which the caller's first key may disprove.
    is_charset_doubted = False  # Assumed, but nothing on the way converts, so ask the terminal.
    is_behind_bbs = False  # Which clears the screen afterwards, and passes typing on unconverted.
    translates_keys = False  # Whether a Commodore's keys arrive as ASCII.
    may_outlive_caller = False  # Its far end does not close when the caller hangs up.
    is_charset_fixed = False  # The far end is our own, and can show no other.
    terminal_type: str | None = ""  # None: it may yet be reported.
    size = (0, 0)  # Columns and rows, each 0 when unknown.
    is_dumb = False
    typing = Typing.KEYS
    is_paced = False  # Whether `is_behind` goes by `baud`, so that output should come in pieces.
    has_keypad = False
    obeys_interrupt = True  # Whether Ctrl-C ends the call.

    def __init__(self) -> None:
        self._receiver: Receiver = _Unanswered()
        self._input = Allowance(INPUT_BURST_BYTES, INPUT_BURST_BYTES / INPUT_BYTES_A_SECOND)
        self._has_ended = False

    @property
    def is_slow(self) -> bool:
        return 0 < self.baud <= FASTEST_STILL_BAUD

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Never waits and never fails."""

    @abstractmethod
    def is_behind(self) -> bool:
        """Whether earlier output is still waiting, so that new output is better held back."""

    @abstractmethod
    async def close(self) -> None:
        """Send what is left, if that can be done promptly, and let go."""

    def show_keypad(self, keypad: Keypad) -> None:
        raise NotImplementedError

    def take_echo(self, is_needed: bool) -> None:
        """Stop a client that sends `Typing.LINES` from showing them, or let it again."""
        raise NotImplementedError

    def end_prompt(self) -> None:
        """Tell such a client not to wait for the rest of the line before showing it."""
        raise NotImplementedError

    def attach(self, receiver: Receiver) -> None:
        early, self._receiver = self._receiver, receiver
        if isinstance(early, _Unanswered):
            if early.data:
                receiver.line_received(early.data)
            if early.reason is not None:
                receiver.line_ended(early.reason)

    async def let_read(self, words: str) -> None:
        """Wait while the caller reads words that are about to be wiped."""
        if not self._has_ended:
            self._receiver = onlooker = _Onlooker()
            seconds = GLANCE_SECONDS + len(words) / CHARACTERS_READ_A_SECOND
            with suppress(TimeoutError):
                await asyncio.wait_for(onlooker.is_done.wait(), seconds)

    def detach(self) -> None:
        self._has_ended, self._receiver = True, _Unanswered()

    def admit(self, count: int) -> bool:
        """Count bytes against the caller's input rate, before any work is spent on them."""
        if not self._input.spend(count):
            self.end(FLOODED)
        return not self._has_ended

    def deliver(self, data: bytes) -> None:
        self._receiver.line_received(data)

    def receive(self, data: bytes) -> None:
        if self.admit(len(data)):
            self.deliver(data)

    def describe(
        self, *, terminal_type: str | None = None, size: tuple[int, int] | None = None
    ) -> None:
        self.terminal_type = self.terminal_type if terminal_type is None else terminal_type
        self.size = size or self.size
        self._receiver.line_described()

    def end(self, reason: str = "") -> None:
        """No more input will come. A reason is for the caller, if they can still be told."""
        if not self._has_ended:
            self._has_ended = True
            self._receiver.line_ended(reason)
