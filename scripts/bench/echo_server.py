"""The yardstick: a bare telnetlib3 server that sends back whatever is typed, or tells everybody.

Given the path of a database, it first commits a row for each key, as durably as the door does.
"""

import asyncio
import sys
import time
from functools import partial

import aiosqlite
import telnetlib3

GREETING = "Ready."
TELL_EVERYBODY = "!"  # The time, in fewer bytes than a Jackpot update.

_writers: list[telnetlib3.TelnetWriterUnicode] = []


async def echo(
    db: aiosqlite.Connection | None,
    reader: telnetlib3.TelnetReaderUnicode,
    writer: telnetlib3.TelnetWriterUnicode,
) -> None:
    writer.write(GREETING)
    _writers.append(writer)
    while key := await reader.read(1):
        if key == TELL_EVERYBODY:
            now = f"{time.time():.6f}"
            for listener in _writers:
                listener.write(now)
        else:
            if db:
                await db.execute("INSERT INTO keys VALUES (?)", (key,))
            writer.write(key)
    writer.close()


async def serve(path: str = "") -> None:
    db = await aiosqlite.connect(path, isolation_level=None) if path else None
    if db:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE keys (key)"
        )
    # The shorter wait for negotiation only hurries the callers in.
    server = await telnetlib3.create_server(
        "127.0.0.1", 0, shell=partial(echo, db), connect_maxwait=0.2
    )
    print(f"Listening on 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
