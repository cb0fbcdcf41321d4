import os
import termios


async def test_play_in_this_terminal_and_leave_it_as_it_was(site):
    caller = await site.on_pty(site.command("play"), charset="utf-8")
    await caller.sees("████")
    await caller.sign_up("Ann")
    site.load_dice("666")
    await caller.does("gr", "Rolled 6 6 6")
    await caller.does("\x03", "Thanks for playing")
    assert await caller.process.wait() == 0
    assert termios.tcgetattr(caller.slave) == caller.mode and os.get_blocking(caller.slave)
