"""Stand-ins for the BBS software that launches a door."""

import asyncio
import socket
import subprocess

from tests.support.caller import Caller
from tests.support.site import IS_WINDOWS, ROOT

# ENiGMA½ gives a door no HOME, PATH or LANG.
BARE_ENVIRONMENT = None if IS_WINDOWS else {"PYTHONPATH": str(ROOT)}
NO_STDIO = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


def door32(
    site,
    name="Dora",
    *,
    kind=0,
    handle=-1,
    board="Test BBS",
    level=30,
    time=60,
    ansi=1,
    baud=38400,
    number=7,
    real_name=None,
):
    path = site.directory / f"node-{len(list(site.directory.glob('node-*')))}" / "DOOR32.SYS"
    path.parent.mkdir()
    lines = [
        kind,
        handle,
        baud,
        board,
        number,
        real_name or f"{name} Smith",
        name,
        level,
        time,
        ansi,
        1,
    ]
    path.write_bytes("".join(f"{line}\r\n" for line in lines).encode("cp437"))
    return path


async def at_a_bbs(site, **terminal):
    """A caller, with `hosts_end`, the BBS's socket to them."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        ours = socket.create_connection(listening.getsockname())
        theirs, _ = listening.accept()
    caller = await site.on_socket(ours, **terminal)
    caller.hosts_end = theirs
    return caller


async def inherited_socket(site, *flags, caller=None, **facts):
    caller = caller or await at_a_bbs(site)
    handle = caller.hosts_end.fileno()
    command = site.command("door", door32(site, handle=handle, **facts), *flags)
    caller.process = await site.spawn(command, pass_fds=[handle], **NO_STDIO)
    return caller


async def connecting_back(site, address, path=None, **facts):
    is_unix = isinstance(address, str)
    with socket.create_server(
        address, family=socket.AF_UNIX if is_unix else socket.AF_INET
    ) as host:
        host.setblocking(False)
        where = address if is_unix else host.getsockname()[1]
        command = site.command("door", path or door32(site, **facts), "--connect", where)
        process = await site.spawn(command, env=BARE_ENVIRONMENT, **NO_STDIO)
        connection, _ = await asyncio.get_running_loop().sock_accept(host)
    caller = await site.on_socket(connection)
    caller.process = process
    return caller


async def pipes(site, **facts):
    command = site.command("door", door32(site, **facts))
    process = await site.spawn(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    caller = Caller(process.stdin.write).follow(process.stdout)
    caller.process, caller.hang_up = process, process.stdin.close
    return caller


async def door_caller(site, name="Dora", *flags, **facts):
    """A caller in a door process of their own: on a pty, or on Windows an inherited socket."""
    if IS_WINDOWS:
        return await inherited_socket(site, *flags, name=name, **{**facts, "kind": 2})
    return await site.on_pty(site.command("door", door32(site, name, **facts), *flags))


async def door_player(site, name="Dora", **facts):
    caller = await door_caller(site, name, **facts)
    await caller.sees("Who's on")
    return await caller.stop_animation()
