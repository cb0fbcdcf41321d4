"""A serial port with a terminal wired straight to it."""

import asyncio
import os

import serial

from door.errors import DoorError
from door.lines.inherited import DescriptorLine
from door.system import descriptors

BITS_A_BYTE = 10
AHEAD_SECONDS = 0.1
LONGEST_GOODBYE_SECONDS = 3.0
USUAL_BAUD = 38400


class SerialLine(DescriptorLine):
    kind = "serial"
    is_paced = True

    def __init__(self, descriptor: int, baud: int) -> None:
        super().__init__(descriptors.of_serial_line(descriptor))
        self.baud = baud or descriptors.baud_of(descriptor) or USUAL_BAUD
        self._clear_at = 0.0

    def write(self, data: bytes) -> None:
        start = max(self._clear_at, self._loop.time())
        self._clear_at = start + len(data) * BITS_A_BYTE / self.baud
        super().write(data)

    def is_behind(self) -> bool:
        return self._clear_at - self._loop.time() > AHEAD_SECONDS or super().is_behind()

    async def finish_sending(self) -> None:
        await asyncio.sleep(min(LONGEST_GOODBYE_SECONDS, self._clear_at - self._loop.time()))


def open_port(device: str, baud: int, *, rtscts: bool) -> serial.Serial:
    try:
        return serial.Serial(device, baud, rtscts=rtscts, timeout=0, exclusive=True)
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        raise DoorError(
            f"Cannot open {device} at {baud} baud: {os.strerror(number) if number else error}. "
            "Check the name, that nothing else has it open, and that you are in its group."
        ) from error


class Cable:
    def __init__(self, port: serial.Serial) -> None:
        self.port = port
        self._has_had_a_call = False

    async def next_call(self) -> SerialLine:
        if self._has_had_a_call:
            self.send(b"\r\nPress any key to play Groan & Zilch.\r\n")
            await self.receive()
        self._has_had_a_call = True
        return SerialLine(self.port.fileno(), self.port.baudrate)

    async def hang_up(self, line: SerialLine) -> None:
        await line.finish_sending()

    def send(self, data: bytes) -> None:
        try:
            os.write(self.port.fileno(), data)
        except BlockingIOError:
            pass  # Flow control is holding the line, so nobody is there to read it.
        except OSError as error:
            raise self._gone() from error

    async def receive(self) -> bytes:
        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self.port.fileno(), ready.set)
        try:
            await ready.wait()
            return self.port.read(256)
        except OSError as error:
            raise self._gone() from error
        finally:
            loop.remove_reader(self.port.fileno())

    def _gone(self) -> DoorError:
        return DoorError(f"{self.port.port} has gone away. Plug it in and start again.")
