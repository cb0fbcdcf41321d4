"""Stand-ins for the BBS software that launches a door."""

from tests.support.site import ROOT

# ENiGMA½ gives a door no HOME, PATH or LANG.
BARE_ENVIRONMENT = {"PYTHONPATH": str(ROOT)}


def door32(
    site, name="Dora", *, kind=0, handle=-1, board="Test BBS", level=30, time=60, ansi=1, baud=38400
):
    path = site.directory / f"node-{len(list(site.directory.glob('node-*')))}" / "DOOR32.SYS"
    path.parent.mkdir()
    lines = [kind, handle, baud, board, 7, "Real Name", name, level, time, ansi, 1]
    path.write_bytes("".join(f"{line}\r\n" for line in lines).encode("cp437"))
    return path


async def door_caller(site, name="Dora", *flags, **facts):
    """A caller in a door process of their own, on a pty."""
    return await site.on_pty(site.command("door", door32(site, name, **facts), *flags))


async def door_player(site, name="Dora", **facts):
    caller = await door_caller(site, name, **facts)
    await caller.sees("Who's on")
    return await caller.stop_animation()
