"""One data directory, and the real processes that a test runs on it."""

import asyncio
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.support import rigged, windows
from tests.support.caller import PATIENCE_SECONDS, Caller

ROOT = Path(__file__).parents[2]
IS_WINDOWS = sys.platform == "win32"
posix_only = pytest.mark.skipif(IS_WINDOWS, reason="needs a pty, signals or Unix users")


def program(name):
    """The path of an outside program. Without it the test is skipped, except in CI."""
    if path := shutil.which(name):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return None


async def eventually(condition, what="a condition", patience=PATIENCE_SECONDS):
    """For what gives no sign of changing, such as a file or a row."""
    give_up = asyncio.get_running_loop().time() + patience
    while not (result := condition()):
        assert asyncio.get_running_loop().time() < give_up, f"Gave up waiting for {what}"
        await asyncio.sleep(0.02)
    return result


class Server:
    def __init__(self, site, process, greeting):
        self.site = site
        self.process = process
        self.greeting = greeting
        self.port = int(re.search(r"Listening on \S+:(\d+)", greeting)[1])

    def port_for(self, way):
        pattern = {"web": r"http://\S+:(\d+)", "ssh": r"ssh -p (\d+)", "rlogin": r"on port (\d+)"}
        return int(re.search(pattern[way], self.greeting)[1])

    async def call(self, *, first=b"", source="127.0.0.1", port=None, kind=Caller, **terminal):
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", port or self.port, local_addr=(source, 0)
        )
        writer.write(first)
        caller = kind(writer.write, **terminal).follow(reader)
        caller.hang_up, caller.writer = writer.transport.abort, writer
        self.site.callers.append(caller)
        return caller

    async def player(self, handle, **terminal):
        return await (await self.call(**terminal)).sign_up(handle)

    async def kill(self):
        self.process.kill()
        await self.process.wait()


class Site:
    launcher = "tests.support.rigged"

    def __init__(self, directory):
        self.directory = directory
        self.data_dir = directory / "data"
        self.database = self.data_dir / "dicedoor.db"
        self.script = directory / "dice"
        self.processes = []
        self.callers = []

    def load_dice(self, *rolls):
        with rigged.locked(self.script) as script:
            script.write("".join(f"{roll}\n" for roll in rolls))

    def configure(self, **settings):
        self.data_dir.mkdir(exist_ok=True)
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
        (self.data_dir / "dicedoor.toml").write_text("".join(lines))

    def command(self, *words):
        launcher = [sys.executable, "-m", self.launcher, self.script]
        return [str(word) for word in (*launcher, *words, "--data-dir", self.data_dir)]

    async def spawn(self, command, **options):
        options.setdefault("cwd", ROOT)
        if IS_WINDOWS:
            process = windows.Process(command, **options)
        else:
            process = await asyncio.create_subprocess_exec(*command, **options)
        self.processes.append(process)
        return process

    async def run(self, *words, typed=""):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = await self.spawn(self.command(*words), **pipes)
        out, err = await process.communicate(typed.encode())
        if IS_WINDOWS:
            out, err = out.replace(b"\r\n", b"\n"), err.replace(b"\r\n", b"\n")
        result = subprocess.CompletedProcess(
            words, process.returncode, out.decode(errors="surrogateescape"), err.decode()
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    async def output(self, *words, typed=""):
        result = await self.run(*words, typed=typed)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    async def error(self, *words, typed=""):
        result = await self.run(*words, typed=typed)
        assert result.returncode != 0 and result.stderr.count("\n") == 1, result
        return result.stderr

    async def scores(self, *words):
        return json.loads(await self.output("scores", *words, "--format", "json"))

    async def passes_check(self):
        assert "OK" in await self.output("check")

    async def serve(self, *flags, **options):
        command = self.command("serve", "--port", 0, *flags)
        process = await self.spawn(command, stdout=subprocess.PIPE, **options)
        greeting = await process.stdout.readuntil(f"Ctrl-C stops it.{os.linesep}".encode())
        return Server(self, process, greeting.decode())

    async def on_pty(self, command, *, env=None, pass_fds=(), controlling=True, **terminal):
        """A caller at a new pty, with `process`, `master` and `slave` attached."""
        termios = pytest.importorskip("termios", reason="needs a pty")
        master, slave = os.openpty()
        termios.tcsetwinsize(slave, terminal.get("size", (80, 25))[::-1])
        caller = await self.on_descriptor(master, **terminal)
        caller.master, caller.slave, caller.mode = master, slave, termios.tcgetattr(slave)
        caller.process = await self.spawn(
            ["setsid", "--ctty", *command] if controlling else command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=env,
            pass_fds=pass_fds,
        )
        return caller

    async def on_descriptor(self, descriptor, kind=Caller, **terminal):
        reader = asyncio.StreamReader()
        transport, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(descriptor, "rb", 0)
        )
        caller = kind(lambda data: os.write(descriptor, data), **terminal).follow(reader)
        caller.hang_up = transport.close
        self.callers.append(caller)
        return caller

    async def on_socket(self, connection, kind=Caller, **terminal):
        reader, writer = await asyncio.open_connection(sock=connection)
        caller = kind(writer.write, **terminal).follow(reader)
        caller.hang_up = writer.close
        self.callers.append(caller)
        return caller

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database, timeout=10)) as db, db:
            db.execute("PRAGMA wal_autocheckpoint = 0")
            return db.execute(query, values).fetchall()

    @property
    def log(self):
        path = self.data_dir / "dicedoor.log"
        return path.read_text("utf-8") if path.exists() else ""

    async def close(self):
        for process in self.processes:
            with suppress(ProcessLookupError):
                process.kill()
        for caller in self.callers:
            caller.hang_up()
            if hasattr(caller, "slave"):
                os.close(caller.slave)
        for process in self.processes:
            await process.wait()
