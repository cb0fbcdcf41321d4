"""SSH, through asyncssh: one interactive session a connection, and nothing else.

A known handle must give its password or one of its keys. An unknown one is let straight through
to the title screen, where it can sign up as it would over telnet.
"""

import asyncio
import logging
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import asyncssh
from asyncssh.constants import MSG_DISCONNECT
from asyncssh.packet import Byte, String, UInt32

from door import files
from door.errors import DoorError, Refusal
from door.limits import Allowance
from door.lines.transport import FLUSH_SECONDS, MOST_OUTPUT_WAITING
from door.players.accounts import GUESSES_A_CALL, Accounts
from door.players.players import Player
from door.term.line import FLOODED, INPUT_BURST_BYTES, Line

HOST_KEY_FILE = "ssh_host_key"
VERSION = "dicedoor"
# Every key press costs a packet's worth of framing, so the wire is allowed more than the keys.
WIRE_ALLOWANCE = (16 * INPUT_BURST_BYTES, 8)
MOST_KEYS_OFFERED = 20
# The larger Diffie-Hellman groups would let a stranger hold up the server with one packet.
KEY_EXCHANGES = "*25519-sha256*,ecdh-sha2-nistp256,diffie-hellman-group14-sha256"

log = logging.getLogger(__name__)


def refusal(reason: str) -> bytes:
    """Clients hide plain text, but show the reason in a disconnect packet (RFC 4253, 11.1)."""
    code = UInt32(asyncssh.DISC_TOO_MANY_CONNECTIONS)
    payload = Byte(MSG_DISCONNECT) + code + String(reason) + String("")
    padding = 4 + (-len(payload) - 9) % 8  # At least 4 bytes, to make whole blocks of 8.
    return f"SSH-2.0-{VERSION}\r\n".encode() + String(Byte(padding) + payload + bytes(padding))


class SshLine(Line, asyncssh.SSHServerSession[bytes]):
    kind = "ssh"

    def __init__(self, connection: "_Connection") -> None:
        super().__init__()
        self._connection = connection
        self.address = connection.address

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        terminal_type = self._channel.get_terminal_type()
        self.is_dumb = terminal_type is None
        self.describe(terminal_type=terminal_type, size=self._channel.get_terminal_size()[:2])
        self._connection.arrive(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.describe(size=(width, height))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.receive(data)

    def eof_received(self) -> bool:
        self.end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    def write(self, data: bytes) -> None:
        with suppress(OSError):
            self._channel.write(data)

    def is_behind(self) -> bool:
        return bool(self._channel.get_write_buffer_size() or self._connection.unsent())

    async def close(self) -> None:
        self._channel.exit(0)
        with suppress(TimeoutError):  # The client hangs up once it has the exit status.
            await asyncio.wait_for(self._connection.wait_closed(), FLUSH_SECONDS * 3)


class _Connection(asyncssh.SSHServerConnection):
    def __init__(self, options: asyncssh.SSHServerConnectionOptions, address: str) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.address = address
        self.handle: str | None = None
        self.player: Player | None = None
        self.arrival: asyncio.Future[SshLine | None] = asyncio.Future()
        self._line: SshLine | None = None
        self._input = Allowance(*WIRE_ALLOWANCE)

    def connection_made(self, transport: Any) -> None:
        self.wire: asyncio.Transport = transport
        super().connection_made(transport)

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        if self.unsent() > MOST_OUTPUT_WAITING:
            self.abort()
        elif self._input.spend(len(data)):
            super().data_received(data)
        elif self._line:
            self.wire.pause_reading()
            self._line.end(FLOODED)
        else:
            self.disconnect(asyncssh.DISC_BY_APPLICATION, FLOODED)

    def unsent(self) -> int:
        return self.wire.get_write_buffer_size()

    def arrive(self, line: SshLine | None) -> None:
        if not self.arrival.done():
            self._line = line
            self.arrival.set_result(line)


class _Doorkeeper(asyncssh.SSHServer):
    """What is not allowed here, the base class refuses: exec, SFTP and all forwarding."""

    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts
        self._guesses = self._keys_offered = self._sessions = 0

    def connection_made(self, conn: Any) -> None:
        self._connection: _Connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.arrive(None)

    async def begin_auth(self, username: str) -> bool:
        connection = self._connection
        if connection.handle is not None:  # What was proved for one name must not serve another.
            connection.abort()
            return True
        connection.handle = username
        connection.player = await self._accounts.find(username)
        return connection.player is not None

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        connection = self._connection
        self._guesses += 1
        if not connection.player or self._guesses > GUESSES_A_CALL:
            connection.disconnect(asyncssh.DISC_BY_APPLICATION, "Too many wrong passwords.")
            return False
        try:
            await self._accounts.verify(connection.player, password, connection.address)
        except Refusal as refusal:
            connection.send_auth_banner(f"{refusal}\n")
            return False
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        player = self._connection.player
        self._keys_offered += 1
        if not player or self._keys_offered > MOST_KEYS_OFFERED:
            return False
        return await self._accounts.has_key(player, key.public_data)

    def session_requested(self) -> SshLine | bool:
        self._sessions += 1
        return self._sessions == 1 and SshLine(self._connection)


class Server:
    def __init__(
        self,
        data_dir: Path,
        login_seconds: int,
        accounts: Accounts,
        host_call: Callable[[Line, str, Player | None], Awaitable[None]],
    ) -> None:
        self._login_seconds = login_seconds
        self._host_call = host_call
        self._options = asyncssh.SSHServerConnectionOptions(
            server_factory=lambda: _Doorkeeper(accounts),
            server_host_keys=[_host_key(data_dir / HOST_KEY_FILE)],
            server_version=VERSION,
            login_timeout=0,  # `answer` keeps the time, and says so when it is up.
            kex_algs=KEY_EXCHANGES,
            # A huge paste waits in the client, so the wire stays clear for the farewell.
            window=INPUT_BURST_BYTES,
            compression_algs=None,
            gss_host=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
        )

    async def answer(self, accepted: socket.socket, address: str) -> None:
        _, connection = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: _Connection(self._options, address), accepted
        )
        try:
            if line := await asyncio.wait_for(connection.arrival, self._login_seconds):
                await self._host_call(line, connection.handle or "", connection.player)
        except TimeoutError:
            connection.disconnect(asyncssh.DISC_BY_APPLICATION, "That took too long.")
        finally:
            connection.abort()


def _host_key(path: Path) -> asyncssh.SSHKey:
    """Made once, and readable by its owner alone even in a shared directory."""
    try:
        if not path.exists():
            draft = path.with_name(f".{path.name}.{os.getpid()}")
            draft.touch(files.PRIVATE)
            draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            with suppress(FileExistsError):  # Another server got there first.
                os.link(draft, path)
            draft.unlink()
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise DoorError(
            f"Cannot use the host key {path}: {error}. Run as its owner, or remove it."
        ) from error
