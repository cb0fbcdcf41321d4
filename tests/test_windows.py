"""What is so on Windows alone. Other systems do not collect this file."""

import socket
import subprocess
import sys

from tests.support.hosts import NO_STDIO, at_a_bbs, door32, door_player


async def test_a_server_turns_callers_away_before_select_is_full(site):
    site.configure(login_seconds=3600)
    server = await site.serve()
    ann = await server.player("Ann")
    crowd, heard = [], b""
    while b"All lines are busy" not in heard:
        crowd.append(socket.create_connection(("127.0.0.1", server.port), timeout=90))
        heard = crowd[-1].recv(4096)
        assert len(crowd) < 512
    assert len(crowd) > 400
    await ann.does("gr", "Rolled")
    for connection in crowd:
        connection.close()


async def test_a_serial_line_is_refused_in_one_line(site):
    assert "not supported on Windows" in await site.error("serial", "COM1")


async def test_time_zones_are_known(site):
    site.configure(time_zone="Europe/London")
    assert "Europe/London" in await site.output("config")


async def test_a_socket_gets_through_a_virtual_environment_whose_path_has_spaces(site):
    """Its python.exe is only a launcher, so the door is a grandchild."""
    venv = site.directory / "Dice Door"
    command = [sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", venv]
    subprocess.run(command, check=True, **NO_STDIO)
    caller = await at_a_bbs(site)
    handle = caller.hosts_end.fileno()
    _, *words = site.command("door", door32(site, kind=2, handle=handle))
    door = await site.spawn([venv / "Scripts/python.exe", *words], pass_fds=[handle], **NO_STDIO)
    await caller.sees("Who's on")
    caller.hang_up()
    assert await door.wait() == 0


async def test_a_name_reaches_a_pipe_as_utf_8(site):
    await door_player(site, "Zoë π")
    assert "Zoë π" in await site.output("players")
