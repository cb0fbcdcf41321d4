"""SSH, through asyncssh: one interactive session a connection, and nothing else.

A known handle must give its password or one of its keys. An unknown one is let straight through
to the title screen, where it can sign up as it would over telnet.
"""

import asyncio
import base64
import os
import socket
import struct
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import asyncssh

from door import atomic_write, files
from door.errors import DoorError, Refusal
from door.limits import Allowance
from door.lines.transport import FLUSH_SECONDS, MOST_OUTPUT_WAITING
from door.players.accounts import GUESSES_A_CALL, Accounts
from door.players.players import Player
from door.settings import Settings
from door.term.line import FLOODED, INPUT_BURST_BYTES, Line

# Every key press costs a packet's worth of framing, so the wire is allowed more than the keys.
WIRE_ALLOWANCE = (16 * INPUT_BURST_BYTES, 8)

_ConnectionFactory = Callable[[str, int], asyncssh.SSHServerConnection]  # Given a host and a port.


class Wire(asyncio.Protocol):
    """Stands between a caller's socket and asyncssh, to keep the limits that asyncssh does not."""

    def __init__(self, ssh: asyncssh.SSHServerConnection, address: str) -> None:
        self.ssh = ssh
        self.address = address
        self.arrival: asyncio.Future[Line | None] = asyncio.Future()  # None: they never got in.
        self._line: Line | None = None
        self._input = Allowance(*WIRE_ALLOWANCE)
        ssh.set_extra_info(wire=self)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.ssh.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self.unsent() > MOST_OUTPUT_WAITING:
            self.ssh.abort()
        elif self._input.spend(len(data)):
            self.ssh.data_received(data)
        elif self._line:
            self._transport.pause_reading()
            self._line.end(FLOODED)
        else:
            self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, FLOODED)

    def eof_received(self) -> None:
        self.ssh.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ssh.connection_lost(exc)

    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def arrive(self, line: Line | None) -> None:
        if not self.arrival.done():
            self._line = line
            self.arrival.set_result(line)


class Tunnel:
    """Serves SSH on sockets that were accepted elsewhere, each over a `Wire`.

    asyncssh reads all that it is sent and queues all that it answers, and `run_server` keeps the
    socket's transport to itself. But `listen` will serve over a tunnel: it asks the tunnel to
    `create_server`, with a function that makes a connection for bytes to be fed to. So we pass for
    a tunnel, and keep that function.
    """

    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        listening = asyncssh.listen(tunnel=cast(Any, self), options=options)
        self._listening = asyncio.ensure_future(listening)

    async def create_server(self, factory: _ConnectionFactory, host: str, port: int) -> None:
        """asyncssh calls this."""
        self._new_connection = factory

    async def connect(self, accepted: socket.socket, address: str) -> Wire:
        await asyncio.shield(self._listening)
        _, wire = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: Wire(self._new_connection("", 0), address), accepted
        )
        return wire


def wire_of(ssh: asyncssh.SSHServerConnection) -> Wire:
    return cast(Wire, ssh.get_extra_info("wire"))


# Each file's kind of key. There are three, as many BBS terminals do not know Ed25519.
HOST_KEYS = {
    "ssh_host_key": "ssh-ed25519",
    "ssh_host_ecdsa_key": "ecdsa-sha2-nistp256",
    "ssh_host_rsa_key": "ssh-rsa",
}
VERSION = "dicedoor"
MSG_DISCONNECT = 1
MOST_KEYS_OFFERED = 20
# The larger Diffie-Hellman groups would let a stranger hold up the server with one packet.
KEY_EXCHANGES = "*25519-sha256*,ecdh-sha2-nistp256,diffie-hellman-group14-sha256"
CIPHERS = "chacha20-poly1305@openssh.com,aes*-gcm@openssh.com,aes*-ctr"
HOST_KEY_SIGNATURES = "ssh-ed25519,ecdsa-sha2-nistp256,rsa-sha2-256,rsa-sha2-512"
# These are added when the sysop sets ssh_old_ciphers.
OLD_HOST_KEY_SIGNATURES = ",ssh-rsa"
OLD_KEY_EXCHANGES = ",diffie-hellman-group14-sha1,diffie-hellman-group1-sha1"
OLD_CIPHERS = ",aes*-cbc,3des-cbc"


# asyncssh puts names and passwords through SASLprep, which changes some characters and refuses any
# that are newer than Unicode 3.2. It has no option for that, and sign-up accepts them all.
for _module in (asyncssh.auth, asyncssh.connection):
    vars(_module)["saslprep"] = str


def refusal(reason: str) -> bytes:
    """Clients hide plain text, but show the reason in a disconnect packet (RFC 4253, 11.1)."""
    payload = struct.pack(">BI", MSG_DISCONNECT, asyncssh.DISC_TOO_MANY_CONNECTIONS)
    payload += _with_length(reason.encode()) + _with_length(b"")
    padding = 4 + (-len(payload) - 9) % 8  # At least 4 bytes, to make whole blocks of 8.
    packet = _with_length(bytes([padding]) + payload + bytes(padding))
    return f"SSH-2.0-{VERSION}\r\n".encode() + packet


def _with_length(data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + data


class SshLine(Line, asyncssh.SSHServerSession[bytes]):
    kind = "ssh"

    def __init__(self, wire: Wire) -> None:
        super().__init__()
        self._wire = wire
        self.address = wire.address

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        terminal_type = self._channel.get_terminal_type()
        self.is_dumb = terminal_type is None
        self.describe(terminal_type=terminal_type, size=self._channel.get_terminal_size()[:2])
        self._wire.arrive(self)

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
        return bool(self._channel.get_write_buffer_size() or self._wire.unsent())

    async def close(self) -> None:
        self._channel.exit(0)
        with suppress(TimeoutError):  # The client hangs up once it has the exit status.
            await asyncio.wait_for(self._wire.ssh.wait_closed(), FLUSH_SECONDS * 3)


class _Doorkeeper(asyncssh.SSHServer):
    """What is not allowed here, the base class refuses: exec, SFTP and all forwarding."""

    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts
        self.handle: str | None = None
        self.player: Player | None = None
        self._guesses = self._keys_offered = self._sessions = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._wire = wire_of(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        self._wire.arrive(None)

    async def begin_auth(self, username: str) -> bool:
        if self.handle is not None:  # What was proved for one name must not serve another.
            self._connection.abort()
            return True
        self.handle = username
        self.player = await self._accounts.find(username)
        return self.player is not None

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        connection = self._connection
        self._guesses += 1
        if not self.player or self._guesses > GUESSES_A_CALL:
            connection.disconnect(asyncssh.DISC_BY_APPLICATION, "Too many wrong passwords.")
            return False
        try:
            await self._accounts.verify(self.player, password, self._wire.address)
        except Refusal as refusal:
            connection.send_auth_banner(f"{refusal}\n")
            return False
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        player = self.player
        self._keys_offered += 1
        if not player or self._keys_offered > MOST_KEYS_OFFERED:
            return False
        blob = base64.b64decode(key.export_public_key("openssh").split()[1])
        return await self._accounts.has_key(player, blob)

    def session_requested(self) -> SshLine | bool:
        self._sessions += 1
        return self._sessions == 1 and SshLine(self._wire)


class Server:
    def __init__(
        self,
        data_dir: Path,
        settings: Settings,
        accounts: Accounts,
        host_call: Callable[[Line, str, Player | None], Awaitable[None]],
    ) -> None:
        self._login_seconds = settings.login_seconds
        allows_old = settings.ssh_old_ciphers
        self._host_call = host_call
        signatures = HOST_KEY_SIGNATURES + (OLD_HOST_KEY_SIGNATURES if allows_old else "")
        options = asyncssh.SSHServerConnectionOptions(
            server_factory=lambda: _Doorkeeper(accounts),
            server_host_keys=[_host_key(data_dir / name, kind) for name, kind in HOST_KEYS.items()],
            server_version=VERSION,
            login_timeout=0,  # `answer` keeps the time, and says so when it is up.
            kex_algs=KEY_EXCHANGES + (OLD_KEY_EXCHANGES if allows_old else ""),
            encryption_algs=CIPHERS + (OLD_CIPHERS if allows_old else ""),
            server_host_key_algs=signatures,
            # A huge paste waits in the client, so the wire stays clear for the farewell.
            window=INPUT_BURST_BYTES,
            compression_algs=None,
            gss_host=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            max_startups=None,  # The listener keeps the count, across all the ways in.
        )
        self._tunnel = Tunnel(options)

    async def answer(self, accepted: socket.socket, address: str) -> None:
        wire = await self._tunnel.connect(accepted, address)
        connection, doorkeeper = wire.ssh, wire.ssh.get_owner()
        try:
            if line := await asyncio.wait_for(wire.arrival, self._login_seconds):
                assert isinstance(doorkeeper, _Doorkeeper)
                await self._host_call(line, doorkeeper.handle or "", doorkeeper.player)
        except TimeoutError:
            connection.disconnect(asyncssh.DISC_BY_APPLICATION, "That took too long.")
        finally:
            connection.abort()


def _host_key(path: Path, kind: str) -> asyncssh.SSHKey:
    """Made once, and readable by its owner alone even in a shared directory."""
    try:
        if not path.exists():
            with atomic_write.beside(path) as draft, suppress(FileExistsError):
                draft.write_bytes(asyncssh.generate_private_key(kind).export_private_key())
                os.link(draft, path)  # Unless another server got there first.
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        if isinstance(error, OSError) and files.disk_fault(error):
            raise files.unwritable(path, error) from error
        raise DoorError(
            f"Cannot use the host key {path}: {error}. Run as its owner, or remove it."
        ) from error
