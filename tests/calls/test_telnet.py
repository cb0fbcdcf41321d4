import asyncio
import os
import random
import signal
import socket
import zlib

import pytest

from tests.support.caller import DO, IAC, PASSWORD, SB, SE, TTYPE, WILL, terminal_type, window_size
from tests.support.site import eventually, program


@pytest.mark.parametrize(
    ("charset", "reported", "answers_probe"),
    [
        ("cp437", None, True),
        ("utf-8", None, True),
        ("cp437", "XTERM", True),
        ("utf-8", "ansi", True),
        ("cp437", "syncterm", False),
        ("utf-8", "XTERM", False),
        ("cp437", "ansi", False),
    ],
)
async def test_the_character_set_is_chosen_correctly(
    site, server, charset, reported, answers_probe
):
    first = terminal_type(reported) if reported else b""
    caller = await server.call(first=first, charset=charset, answers_probe=answers_probe)
    await caller.sees("████")
    await caller.sign_up("Ann")
    site.load_dice("123")
    await caller.does("gr", r"████[^\0]*Rolled 1 2 3")


async def test_a_late_cursor_report_switches_the_display_and_types_nothing(server):
    caller = await server.call(first=terminal_type("ansi"), charset="utf-8", answers_probe=False)
    await caller.sees("\ufffd")
    await caller.does("A\x1b[1;2Rn", r"████[^\0]*Handle: An\n")


async def test_quitting_before_the_probe_is_answered_brings_the_farewell(server):
    caller = await server.call(answers_probe=False)
    caller.press(f"Ann\r{PASSWORD}\r{PASSWORD}\rq")
    await caller.is_let_go("Thanks for playing")


@pytest.mark.parametrize("enter", ["\r", "\n", "\r\n", "\r\0"])
async def test_enter_is_one_key_even_when_split(server, enter):
    caller = await server.call()
    await caller.does(f"Annxy\x08\x7f{enter[0]}", "Choose a password:")
    await caller.does(f"{enter[1:]}{PASSWORD}{enter}{PASSWORD}{enter}w", "Ann +At the menu")


async def test_a_window_size_containing_byte_255(server):
    caller = await server.call(first=window_size(255, 20), size=(255, 60))
    await caller.sees("GROAN & ZILCH")
    caller.send(window_size(255, 255))
    await caller.does("A", r"████[^\0]*Handle: A\n")


async def test_options_that_we_did_not_offer_are_refused(server):
    linemode, mccp3 = b"\x22", b"\x57"
    asks = IAC + WILL + linemode + IAC + DO + mccp3 + (IAC + WILL + TTYPE) + terminal_type("a")
    caller = await server.call(first=asks + IAC + SB + mccp3 + IAC + SE + IAC + WILL + TTYPE)
    await caller.does("Ann", "Handle: Ann")
    assert IAC + b"\xfe" + linemode in caller.raw and IAC + b"\xfc" + mccp3 in caller.raw
    assert caller.raw.count(IAC + SB + TTYPE) == 1
    caller.send(zlib.compress(b"inflated" * 99).replace(b"\x03", b""))
    await caller.does("\x15done", "done")
    assert b"inflated" not in caller.raw


@pytest.mark.parametrize("start", [b"", IAC + SB + TTYPE], ids=["paste", "subnegotiation"])
async def test_a_megabyte_costs_only_that_call(server, start):
    ann, rogue = await server.player("Ann"), await server.call()
    rogue.send(start + b"x" * 1_000_000)
    await rogue.is_let_go()
    await ann.does("gr", "Rolled")


async def test_any_bytes_at_any_prompt(site, server):
    chance = random.Random(2)
    for number, keys in enumerate(["", "g", "o", "h", "gq", "ow"]):
        caller = await server.player(f"P{number}")
        caller.send(keys.encode() + chance.randbytes(2000).replace(b"\x03", b""))
        caller.writer.write_eof()
        await caller.is_let_go()
    await (await server.player("Ann")).does("gr", "Rolled")
    await site.passes_check()


async def test_a_caller_who_never_reads_and_then_resets_costs_only_that_call(site, server):
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(terminal_type("ansi"))
        deaf.sendall(f"Deaf\r{PASSWORD}\r{PASSWORD}\r".encode() + b"\x0c" * 3000 + b"g")
        await eventually(lambda: site.sql("SELECT 1 FROM matches WHERE phase = 'playing'"))
        ann = await server.player("Ann")
        site.load_dice("123", "GG1")
        await ann.does("grr", "Jackpot 106")
    await eventually(lambda: site.sql("SELECT count(*) FROM calls") == [(1,)])
    await ann.does("r", "Rolled")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_stopping_tells_the_callers(site, server, stop):
    ann, stranger = await server.player("Ann"), await server.call()
    await stranger.sees("Handle:")
    server.process.send_signal(stop)
    for caller in (ann, stranger):
        await caller.is_let_go("shutting down")
        assert not caller.screen.cursor.hidden
    assert await server.process.wait() == 0
    assert site.sql("SELECT * FROM calls") == site.sql("SELECT * FROM processes") == []


async def test_a_port_in_use_is_one_line(site, server):
    assert "already in use" in await site.error("serve", "--port", server.port)


async def test_ended_calls_leave_no_socket_open(server):
    def open_files():
        return len(os.listdir(f"/proc/{server.process.pid}/fd"))

    quitter = await server.player("Ann")
    before = open_files()
    callers = [await server.call() for _ in range(10)]
    await asyncio.gather(*(caller.sees("Handle:") for caller in callers))
    for caller in callers:
        caller.hang_up()
    quitter.press("q")
    await eventually(lambda: open_files() == before - 1)


@pytest.mark.parametrize("client", [["telnet"], ["busybox", "telnet"]], ids=" ".join)
async def test_a_real_client_plays_a_game(site, server, client):
    command = [program(client[0]), *client[1:], "127.0.0.1", str(server.port)]
    caller = await site.on_pty(command, charset="utf-8", env={**os.environ, "TERM": "xterm"})
    await caller.sees("████")
    await caller.sign_up("Zoë")
    site.load_dice("666")
    await caller.does("grsqy", "Final score 54")
    await caller.does("\r", "Who's on")
    await caller.does("q", "Thanks for playing")
    assert (await site.scores())["scores"][0]["name"] == "Zoë"


async def test_an_option_that_is_turned_off_is_acknowledged_once(server):
    do_echo, dont_echo, wont_echo = b"\xff\xfd\x01", b"\xff\xfe\x01", b"\xff\xfc\x01"
    will_binary, wont_binary, dont_binary = b"\xff\xfb\x00", b"\xff\xfc\x00", b"\xff\xfe\x00"
    caller = await server.call()
    await caller.sees("Handle:")
    caller.send(do_echo + will_binary + (dont_echo + wont_binary) * 3)
    await caller.does("Ann", "Handle: Ann")
    assert (caller.raw.count(wont_echo), caller.raw.count(dont_binary)) == (1, 1)
