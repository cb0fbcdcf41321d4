"""Child processes on Windows, where the loop that the door uses cannot start any."""

import asyncio
import os
import subprocess
import threading
from contextlib import suppress


class Process:
    """As much of asyncio's own as the tests use."""

    def __init__(self, command, *, pass_fds=(), **options):
        for handle in pass_fds:
            os.set_handle_inheritable(handle, True)
        # A BBS hands down every inheritable handle, and does not list them.
        self._child = subprocess.Popen(command, bufsize=0, close_fds=not pass_fds, **options)
        for handle in pass_fds:
            os.set_handle_inheritable(handle, False)
        self.pid, self.stdin, self.kill = self._child.pid, self._child.stdin, self._child.kill
        self.terminate = self._child.terminate
        self.stdout, self.stderr = _reader(self._child.stdout), _reader(self._child.stderr)

    @property
    def returncode(self):
        return self._child.poll()

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.02)
        return self.returncode

    async def communicate(self, typed=b""):
        with suppress(OSError), self.stdin:
            self.stdin.write(typed)
        out, err = await asyncio.gather(self.stdout.read(), self.stderr.read())
        await self.wait()
        return out, err


def _reader(pipe):
    if pipe is None:
        return None
    reader, loop = asyncio.StreamReader(), asyncio.get_running_loop()

    def pump():
        with suppress(RuntimeError), pipe:  # The test, and its loop, may be over.
            while data := pipe.read(65536):
                loop.call_soon_threadsafe(reader.feed_data, data)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=pump, daemon=True).start()
    return reader
