import os
import shutil

import pytest

from tests.support.caller import DO, IAC, PASSWORD, SB, SE, TTYPE, WILL, Caller, window_size
from tests.support.site import program

WONT, DONT, ECHO, SGA = b"\xfc", b"\xfe", b"\1", b"\3"
ASK_TYPE = IAC + SB + TTYPE + b"\1" + IAC + SE
GO_AHEAD = IAC + b"\xf9"
MUDLET = ("MUDLET", "ANSI-TRUECOLOR", "MTTS 2349")


class MudClient(Caller):
    """Gives its types one at a time, as it is asked for them."""

    def __init__(self, send, *, types, sga=DONT, charset="utf-8"):
        super().__init__(send, charset=charset, answers_probe=False, size=(80, 200))
        self._types, self.prompts = list(types), 0
        send(IAC + DO + ECHO + IAC + sga + SGA + IAC + WILL + TTYPE)

    def feed(self, data):
        for _ in range(data.count(ASK_TYPE)):
            name = self._types.pop(0) if len(self._types) > 1 else self._types[0]
            self.send(IAC + SB + TTYPE + b"\0" + name.encode() + IAC + SE)
        self.prompts += data.count(GO_AHEAD)
        super().feed(data.replace(GO_AHEAD, b"\0"))

    @property
    def is_masking(self):
        return self.raw.rfind(IAC + WILL + ECHO) > self.raw.rfind(IAC + WONT + ECHO)

    async def enters(self, line, pattern):
        self.screen.reset()
        return await self.does(f"{line}\r\n", pattern)


async def signed_up(server, types=MUDLET):
    client = await server.call(kind=MudClient, types=types)
    await client.sees("GROAN & ZILCH[^\0]*Handle:")
    await client.enters("Ann", "Choose a password:")
    await client.enters(PASSWORD, "Repeat password:")
    await client.enters(PASSWORD, "Who's on")
    return client


async def test_echo_is_taken_only_for_passwords(server):
    client = await server.call(kind=MudClient, types=MUDLET)
    await client.sees("GROAN & ZILCH[^\0]*Handle:")
    await client.until(lambda: client.prompts, "a prompt marked as one")
    assert not client.is_masking
    await client.enters("Zoë", "Choose a password:")
    assert client.is_masking and client.text.count("Zoë") == 1  # In the welcome, and not echoed.
    await client.enters(PASSWORD, "Repeat password:")
    assert client.is_masking
    await client.enters(PASSWORD, r"Who's on[^\0]*:\n")
    assert not client.is_masking
    # Mudlet stops masking for good after five quick changes.
    assert client.raw.count(IAC + WILL + ECHO) + client.raw.count(IAC + WONT + ECHO) == 4


@pytest.mark.parametrize("types", [MUDLET, ["mushclient"], ["Newcomer", "ANSI", "MTTS 5"]])
async def test_the_enter_after_a_key_does_not_act_but_one_alone_does(server, types):
    client = await signed_up(server, types)
    await client.enters("w", "1 player on now")
    await client.enters("?", "Draw the screen again")
    assert "Groan" not in client.text
    await client.enters("", "Groan")


async def test_a_field_opened_by_one_line_is_filled_by_the_next(server):
    client = await signed_up(server)
    await client.enters("ow", "Present password:")
    await client.enters(PASSWORD, "Choose a password:")


async def test_a_client_that_only_refuses_character_mode_keeps_its_screen(server):
    caller = await server.player("Ann", first=IAC + DONT + ECHO)
    await caller.does("w\r\n", "1 player on now")
    await caller.does("?", r"Close|Back[^\0]*Draw the screen again")
    assert "█" in caller.text and "Groan" not in caller.text


@pytest.mark.parametrize(
    ("bits", "charset", "is_plain"),
    [
        (7, "utf-8", False),
        (3, "cp437", False),
        (5, "utf-8", True),
        (71, "utf-8", True),
        (0, "cp437", True),
    ],
)
async def test_what_a_client_says_of_itself_is_believed(server, bits, charset, is_plain):
    types = ["TINTIN++", "xterm", f"MTTS {bits}"]
    client = await server.call(kind=MudClient, types=types, sga=DO, charset=charset)
    await client.until(lambda: client.raw.count(ASK_TYPE) == 3)
    await client.does("Zoë\r\n", "Welcome, Zoë[^\0]*Choose a password:")
    assert ("█" not in client.text) == is_plain


async def test_its_width_is_believed(server):
    client = await signed_up(server)
    client.send(window_size(50, 20))
    await client.enters("i", "Every node")
    assert max(map(len, client.text.splitlines())) < 50


@pytest.mark.parametrize("name", ["XTERM", "ANSI", "syncterm", "VT100"])
async def test_an_ordinary_terminal_is_asked_once_and_keeps_our_echo(server, name):
    client = await server.call(kind=MudClient, types=[name], sga=DO)
    await client.sign_up("Ann")
    assert client.raw.count(ASK_TYPE) == 1 and client.is_masking


@pytest.mark.parametrize("is_split", [True, False], ids=["split screen", "whole screen"])
async def test_tintin_plays_a_game(site, server, is_split):
    tintin = shutil.which("tt++", path="/usr/games") or program("tt++")
    script = "#config charset utf-8;" + "#split;" * is_split + f"#session a 127.0.0.1 {server.port}"
    env = {**os.environ, "TERM": "xterm", "HOME": str(site.directory)}
    caller = await site.on_pty(
        [tintin, "-G", "-e", script], charset="utf-8", env=env, size=(80, 50)
    )
    await caller.sees(r"GROAN & ZILCH[^\0]*Handle:" if is_split else r"████[^\0]*Handle:")
    await caller.does("Ann\r", "Choose a password:")
    await caller.does(f"{PASSWORD}\r", "Repeat password:")
    await caller.does(f"{PASSWORD}\r", "Who's on")
    assert PASSWORD.encode() not in caller.raw
    site.load_dice("666")
    # Were these Enters to act, the first would close the page, and Q would end the call.
    for key, sign in [("w", "1 player on now"), ("q", ""), ("g", "Turns Left"), ("r", "Rolled 6")]:
        await caller.does(f"{key}\r", sign)
    await caller.does("sqy\r", "Final score 54")
