"""A serial line, which is never given more than it can send in a moment."""

import asyncio

from door.lines.descriptors import DescriptorLine
from door.system import loans

BITS_A_BYTE = 10
AHEAD_SECONDS = 0.1
LONGEST_GOODBYE_SECONDS = 3.0
USUAL_BAUD = 38400


class SerialLine(DescriptorLine):
    kind = "serial"
    is_paced = True

    def __init__(self, descriptor: int, baud: int) -> None:
        super().__init__(loans.of_serial_line(descriptor))
        self.baud = baud or loans.baud_of(descriptor) or USUAL_BAUD
        self._clear_at = 0.0

    def write(self, data: bytes) -> None:
        start = max(self._clear_at, self._loop.time())
        self._clear_at = start + len(data) * BITS_A_BYTE / self.baud
        super().write(data)

    def is_behind(self) -> bool:
        return self._clear_at - self._loop.time() > AHEAD_SECONDS or super().is_behind()

    async def finish_sending(self) -> None:
        await asyncio.sleep(min(LONGEST_GOODBYE_SECONDS, self._clear_at - self._loop.time()))
