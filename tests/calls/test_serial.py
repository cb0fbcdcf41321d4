import os
import pty
import subprocess

from tests.support.caller import PASSWORD
from tests.support.site import eventually


async def serial_line(site, *flags):
    master, slave = pty.openpty()
    caller = await site.on_descriptor(master)
    caller.slave = slave
    command = site.command("serial", os.ttyname(slave), *flags)
    caller.process = await site.spawn(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    await caller.process.stdout.readline()
    return caller


async def modem_hears(caller, command, result):
    await caller.until(lambda: caller.raw.endswith(command), repr(command))
    caller.raw = b""
    caller.screen.reset()
    caller.press(f"\r\n{result}\r\n")


async def ring_and_connect(caller, speed):
    await modem_hears(caller, b"S0=0\r", "OK\r\n\r\nRING")
    await modem_hears(caller, b"ATA\r", f"CONNECT {speed}/ARQ")


async def test_one_caller_after_another_on_a_cable(site):
    caller = await serial_line(site, "--baud", 115200)
    await caller.sign_up("Ann")
    await caller.does("gr", "Rolled")
    await caller.does("mq", "Press any key to play")
    caller.press("x")
    await caller.log_in("Ann", "resume your game")
    await caller.does("g", "Rolled")
    caller.process.terminate()
    await caller.sees("shutting down")
    assert await caller.process.wait() == 0


async def test_a_modem_call_a_lost_carrier_and_the_next_call(site):
    caller = await serial_line(site, "--modem")
    await modem_hears(caller, b"S0=0\r", "OK\r\n\r\nRING")
    await modem_hears(caller, b"ATA\r", "NO CARRIER\r\n\r\nRING")
    await modem_hears(caller, b"ATA\r", "CONNECT 33600")
    await caller.sign_up("+++ATH0")
    site.load_dice("666")
    await caller.does("gr", "Rolled 6 6 6")
    assert b"+++" not in caller.raw
    for byte in "\r\nNO CARRIER\r\n":
        caller.press(byte)

    await ring_and_connect(caller, 33600)
    await caller.log_in("+++ATH0", "Rolled 6 6 6")
    await caller.has_groan(54, 0, 20)
    await caller.does("mq", "Thanks for playing")
    await modem_hears(caller, b"+++", "OK")
    await modem_hears(caller, b"ATH0\r", "OK")
    await ring_and_connect(caller, 2400)
    await caller.sees("Handle:")


async def test_a_2400_baud_caller_gets_words_first_and_merged_updates(site, server):
    ann = await server.player("Ann")
    slow = await serial_line(site, "--modem")
    await ring_and_connect(slow, 2400)
    await slow.sees("Handle:")
    assert len(slow.raw) < 480
    await slow.does(f"Bob\r{PASSWORD}\r{PASSWORD}\rg", "Turns Left")

    slow.raw = b""
    site.load_dice(*["112", "GG1"] * 19)
    await ann.does("g" + "rr" * 19, "Jackpot 176")
    await slow.sees("Jackpot 176")
    assert slow.raw.count(b"\x1b[1;1") < 19
    await eventually(lambda: site.sql("SELECT line FROM calls WHERE line = 'modem'"))


async def test_a_modem_that_refuses_its_init_string(site):
    caller = await serial_line(site, "--init", "ATX9")
    for _ in range(3):
        await modem_hears(caller, b"ATX9\r", "ERROR")
    assert b"answered ERROR to ATX9" in await caller.process.stderr.read()


async def test_a_modem_that_worked_before_is_tried_until_it_does_again(site):
    caller = await serial_line(site, "--modem")
    await ring_and_connect(caller, 33600)
    await caller.sees("Handle:")
    caller.press("\r\nNO CARRIER\r\n")
    for _ in range(3):
        await modem_hears(caller, b"S0=0\r", "ERROR")
    await modem_hears(caller, b"ATH0\r", "OK")
    await ring_and_connect(caller, 33600)
    await caller.sees("Handle:")


async def test_a_missing_device(site):
    assert "Cannot open" in await site.error("serial", site.directory / "ttyNONE")


async def test_a_modem_that_names_no_speed_is_not_taken_for_a_300_baud_one(site):
    caller = await serial_line(site, "--modem", "--baud", 115200, "--init", "ATX0")
    await modem_hears(caller, b"ATX0\r", "OK\r\n\r\nRING")
    await modem_hears(caller, b"ATA\r", "CONNECT")
    await caller.sign_up("Ann")  # At 300 baud the title alone takes minutes.
    await caller.sees("████")
