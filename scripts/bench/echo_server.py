"""The yardstick: a bare telnetlib3 server that sends back whatever is typed, or tells everybody."""

import asyncio
import time

import telnetlib3

GREETING = "Ready."
TELL_EVERYBODY = "!"  # The time, in fewer bytes than a Jackpot update.

_writers: list[telnetlib3.TelnetWriterUnicode] = []


async def echo(
    reader: telnetlib3.TelnetReaderUnicode, writer: telnetlib3.TelnetWriterUnicode
) -> None:
    writer.write(GREETING)
    _writers.append(writer)
    while key := await reader.read(1):
        if key == TELL_EVERYBODY:
            now = f"{time.time():.6f}"
            for listener in _writers:
                listener.write(now)
        else:
            writer.write(key)
    writer.close()


async def serve() -> None:
    # The shorter wait for negotiation only hurries the callers in.
    server = await telnetlib3.create_server("127.0.0.1", 0, shell=echo, connect_maxwait=0.2)
    print(f"Listening on 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve())
