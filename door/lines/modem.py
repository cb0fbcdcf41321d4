"""A Hayes modem on a serial port: wait for RING, answer, and hang up afterwards."""

import asyncio
import logging
import re
from contextlib import suppress
from itertools import count

import serial

from door.errors import DoorError
from door.lines.cable import Cable, SerialLine

# No echo, results in words with the speed, DCD follows the carrier, dropping DTR hangs up, and no
# auto-answer.
USUAL_INIT = "ATE0Q0V1X1&C1&D2S0=0"
INIT_TRIES = 3
COMMAND_SECONDS = 3.0
ANSWER_SECONDS = 60.0
GUARD_SECONDS = 1.1
CARRIER_POLL_SECONDS = 0.2
NO_CARRIER = b"\r\nNO CARRIER"
NO_CARRIER_SECONDS = 0.12  # The longest gap between two of its characters.

log = logging.getLogger(__name__)


def _has_carrier(port: serial.Serial) -> bool:
    try:
        return port.cd
    except OSError:  # This port has no status lines.
        return False


class ModemLine(SerialLine):
    kind = "modem"

    def __init__(self, port: serial.Serial, baud: int, early_input: bytes) -> None:
        super().__init__(port.fileno(), baud)
        self.has_carrier = True
        self._port = port
        self._held = b""
        self._release: asyncio.TimerHandle | None = None
        self._watch = asyncio.create_task(self._watch_carrier())
        self.deliver(early_input)

    def write(self, data: bytes) -> None:
        # Without a carrier the modem would read this as commands, as cheap ones do after "+++".
        if self.has_carrier:
            super().write(data.replace(b"+++", b"+-+"))

    def deliver(self, data: bytes) -> None:
        """Hold back whatever may be the start of NO CARRIER, whose Rs would roll the dice."""
        if self._release:
            self._release.cancel()
        data, found, _ = (self._held + data).partition(NO_CARRIER)
        starts = range(max(0, len(data) - len(NO_CARRIER)), len(data) + 1)
        cut = next(start for start in starts if NO_CARRIER.startswith(data[start:]))
        self._held = data[cut:]
        super().deliver(data[:cut])
        if found:
            self._lose_carrier()
        elif self._held:
            self._release = self._loop.call_later(NO_CARRIER_SECONDS, self._release_held)

    async def close(self) -> None:
        self._watch.cancel()
        await super().close()

    def _release_held(self) -> None:
        held, self._held = self._held, b""
        super().deliver(held)

    async def _watch_carrier(self) -> None:
        # DCD may rise a little after CONNECT, or never, on a three-wire cable.
        for awaited in (True, False):
            while _has_carrier(self._port) != awaited:
                await asyncio.sleep(CARRIER_POLL_SECONDS)
        self._lose_carrier()

    def _lose_carrier(self) -> None:
        self.has_carrier = False
        self.end()


class Modem(Cable):
    def __init__(self, port: serial.Serial, init: str | None) -> None:
        super().__init__(port)
        self._init = init or USUAL_INIT
        self._heard = b""
        self._has_worked = False

    async def next_call(self) -> ModemLine:
        await self._initialise()
        while True:
            result = await self._result(rb"RING|CONNECT")
            if result.startswith(b"RING"):
                result = await self._command("ATA", rb"CONNECT|NO |BUSY|ERROR", ANSWER_SECONDS)
            if result.startswith(b"CONNECT"):
                speed = re.search(rb"[1-9][0-9]{2,6}", result)
                baud = self.port.baudrate  # At X0 a modem names no speed, however fast it is.
                baud = min(baud, int(speed[0])) if speed else baud
                early_input, self._heard = self._heard.removeprefix(b"\n"), b""
                return ModemLine(self.port, baud, early_input)
            log.info("A call did not connect: %r", result)

    async def hang_up(self, line: SerialLine) -> None:
        if isinstance(line, ModemLine) and line.has_carrier:
            await line.finish_sending()
            await self._go_on_hook()

    async def _go_on_hook(self) -> None:
        with suppress(OSError):
            self.port.dtr = False
        await asyncio.sleep(GUARD_SECONDS)
        with suppress(OSError):
            self.port.dtr = True
        self.send(b"+++")  # For a modem, or a cable, that ignores DTR.
        await asyncio.sleep(GUARD_SECONDS)
        await self._command("ATH0", rb"OK|ERROR", COMMAND_SECONDS)

    async def _initialise(self) -> None:
        """Give up on a modem that has never worked, but keep trying one that has."""
        for attempt in count(1):
            if (result := await self._command(self._init, rb"OK|ERROR", COMMAND_SECONDS)) == b"OK":
                self._has_worked = True
                return
            if attempt == INIT_TRIES:
                trouble = (
                    f"The modem on {self.port.port} answered {result.decode('cp437') or 'nothing'}"
                    f" to {self._init}. Check its power, --baud and --init."
                )
                if not self._has_worked:
                    raise DoorError(trouble)
                log.error("%s", trouble)
            if attempt >= INIT_TRIES:
                await self._go_on_hook()

    async def _command(self, command: str, results: bytes, seconds: float) -> bytes:
        self._heard = b""
        self.port.reset_input_buffer()
        self.send(f"{command}\r".encode())
        try:
            return await asyncio.wait_for(self._result(results), seconds)
        except TimeoutError:
            return b""

    async def _result(self, wanted: bytes) -> bytes:
        """The next line from the modem that starts in one of these ways."""
        while True:
            while b"\r" not in self._heard:
                self._heard = self._heard[-256:] + await self.receive()
            result, _, self._heard = self._heard.partition(b"\r")
            if re.match(wanted, result.strip()):
                return result.strip()
