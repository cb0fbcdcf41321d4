"""Where a library has no public way to do what the limits need."""

import asyncio
import gc
import socket
import weakref

import asyncssh

from door.lines import ssh
from door.lines.ssh import WIRE_ALLOWANCE
from door.lines.transport import MOST_OUTPUT_WAITING, TransportLine
from tests.limits.exchange import STRANGER
from tests.support.site import eventually


async def test_a_closed_line_frees_its_transport_without_the_garbage_collector():
    ours, theirs = socket.socketpair()
    loop = asyncio.get_running_loop()
    transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, ours)
    line, is_alive = TransportLine(transport), weakref.ref(transport)
    gc.disable()
    try:
        await line.close()
        del line, transport
        await eventually(lambda: not is_alive(), patience=2)
    finally:
        gc.enable()
        theirs.close()


async def test_ssh_counts_input_that_never_reaches_a_session(exchange):
    await exchange.open()
    alone = {"known_hosts": None, "client_keys": None, "config": None, "agent_path": None}
    async with asyncssh.connect("127.0.0.1", exchange.port("ssh"), username="Sam", **alone) as ssh:
        for _ in range(2 * WIRE_ALLOWANCE[0] // 8000):
            ssh.send_debug("x" * 8000)
        await asyncio.wait_for(ssh.wait_closed(), 10)


def ssh_tunnel():
    key = asyncssh.generate_private_key("ssh-ed25519")
    options = asyncssh.SSHServerConnectionOptions(server_host_keys=[key], gss_host=None)
    return ssh.Tunnel(options)


async def test_asyncssh_takes_our_tunnel_and_serves_an_accepted_socket_through_it():
    ours, theirs = socket.socketpair()
    wire = await ssh_tunnel().connect(ours, "")
    reader, writer = await asyncio.open_connection(sock=theirs)
    assert (await reader.readline()).startswith(b"SSH-2.0-")
    assert ssh.wire_of(wire.ssh) is wire
    writer.close()
    await asyncio.wait_for(wire.ssh.wait_closed(), 10)


async def test_ssh_drops_a_caller_who_goes_on_asking_and_never_reads():
    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    wire = await ssh_tunnel().connect(ours, "")
    with theirs:
        wire._transport.write(bytes(2 * MOST_OUTPUT_WAITING))
        theirs.send(b"SSH-2.0-deaf\r\n")
        await asyncio.wait_for(wire.ssh.wait_closed(), 10)


async def test_asyncssh_keeps_no_count_of_its_own_of_those_logging_in(exchange):
    callers = 110
    await exchange.open(max_connections_per_address=callers, connections_per_minute=callers)
    for _ in range(callers):
        caller = await exchange.raw("ssh", STRANGER)
        await caller.until(lambda caller=caller: caller.raw, "a greeting")
        assert caller.raw == b"SSH-2.0-dicedoor\r\n"
