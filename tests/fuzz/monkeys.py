"""Several callers at once who press, click and resize at random on one real server.

Pure chance would seldom finish a game, so a monkey often takes a cue from what is on its screen.
While some screen is unseen, half the calls are errands: a new player goes straight there first.
A seed fixes each monkey's choices, but not the dice or how their keys interleave.
"""

import asyncio
import random
import re
from contextlib import suppress
from dataclasses import dataclass, field

from door.term.display import COMMODORE, LARGEST_SIZE, USUAL_SIZE
from door.text import width
from tests.support.caller import IAC, PATIENCE_SECONDS, TELNET_COMMAND, terminal_type, window_size

TERMINALS = ("xterm", "syncterm", "dumb") * 2
SHORT_GAMES = {"groan_turns": 3, "zilch_target": 500, "zilch_entry": 0, "zilch_clock_seconds": 1}
# The first of these on the screen suggests the keys.
CUES = {
    "Y/N": ["y", "n"],
    "Give up|Decide later": ["y", "n", "q"],
    "Opponent:": ["\r", "Ann0\r", "Zoë1\r"],
    "Say:|key:|assword:|Press any key": ["\r", "\x1b\0"],
    "Rematch|Play again": ["v", "v", "n", "g", "\r"],
    "mattered most|Costliest|at the peak": ["\r", "a", "q"],
    "Rival": ["w", "t", "v", "h", "q", "q"],
    "same dice the coach": ["w", "w", "t", "v", "q"],
    "entrant": ["e", "g", "eg", "o", "q", "q"],
    "Replay": ["r", "v", "q"],
    "Turns Left": ["r", "rcy", "rs", "qy"],
    "Sit down": ["u"],
    "Hurry": [" "],
    "Start|Add computer": ["cs", "s", "x"],
    "Pose": ["p", "c", "m", "ly", "q", "q"],
    "Talk|Stop|turn": ["rcy", "ras", "as", "ar", "p", "thi 骰\u0301\r"],
    "Open a table": ["j", "j", "1", "c", "m", "p", "i"],
    "Who's on": ["g", "z", "z", "z", "d", "e", "m\r", "n"],
    "": ["q", "\r"],
}
# What must be seen: how it is known, and the keys that lead there from the main menu.
# In plain mode, only the help names a screen's keys.
SIGHTS = {
    "Groan": ("Turns Left", "g"),
    "a table": ("Your turn", "zp\r"),
    "the player menu": ("The figure in your seat|Pose", "zcp"),
    "the coach": ("Coach:", "grcy"),
    "a review": ("as it went|Costliest|Points: peak", "grqyv"),
    "the end of Zilch": ("Rematch", "zmqy?"),
    "the Daily's table": ("Rival", "drqyw?"),
    "an event": ("entrant", "e"),
    "a game by post": ("Turn . of 5", "zp\r"),
}
KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789 ?+-\r\r\t\b\x15",
    *(f"\x1b[{ending}" for ending in ("A", "B", "C", "D", "H", "F", "5~", "6~")),
    *("\x1b\0", "é", "骰" * 45, "W" * 90, "\u202e", "e\u0301"),
]
SIZES = [(80, 25), (80, 24), (79, 24), (132, 50), (255, 255), (0, 0), (40, 25), (1, 1), (65535, 2)]
REDRAW = b"\0\0\0\0\x0c"  # The NULs finish any escape sequence that noise has begun.
ANSI_ANSWER = b"\x1b[1;3R"  # Rules out PETSCII and ATASCII, unless they are chosen in Options.
CODE_OR_TEXT = re.compile(rb"\x1b\[([0-9;?]*)([A-Za-z])|([\0-\x1f\x7f])|([^\0-\x1f\x7f]+)")
ESCAPE_CODE = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")


@dataclass
class Tally:
    calls: int = 0
    bursts: int = 0
    sights: set[tuple[str, bool]] = field(default_factory=set)  # And whether it was in plain text.

    @property
    def unseen(self):
        return {(sight, is_plain) for sight in SIGHTS for is_plain in (False, True)} - self.sights


async def let_loose(site, seed, is_enough):
    site.configure(**SHORT_GAMES)
    for game in ("groan", "zilch"):
        await site.output("event", "add", f"{game} cup", "--game", game, "--end", "2999-01-01")
    server, tally = await site.serve(), Tally()

    async def keep_calling(number, terminal):
        chance = random.Random(f"{seed} {number}")
        while not is_enough(tally):
            await _call(server, terminal, chance, tally, is_enough)

    await asyncio.gather(*(keep_calling(*monkey) for monkey in enumerate(TERMINALS)))
    server.process.terminate()
    assert await server.process.wait() == 0
    assert "Traceback" not in site.log, site.log[site.log.find("Traceback") :][:4000]
    await site.passes_check()
    return tally


def require_in_bounds(output, columns=79, rows=24):
    """Nothing is drawn outside that size, and no code is sent but the few that the door uses."""
    x = 0
    for piece in CODE_OR_TEXT.finditer(TELNET_COMMAND.sub(b"", output)):
        numbers, code, control, text = piece.groups()
        context = piece.string[max(0, piece.start() - 200) : piece.end()]
        if code == b"H":
            row, column = map(int, (numbers or b"1;1").split(b";"))
            assert 1 <= row <= rows and 1 <= column <= columns + 1, context
            x = column - 1
        elif code == b"C":
            x += int(numbers or 1)
        elif code:
            assert code in b"mJKhln", context
        elif control:
            assert control in b"\r\n\b\a", context
            x = 0 if control == b"\r" else max(0, x - (control == b"\b"))
        else:
            x += width(_decoded(text))
            assert x <= columns, context


async def _call(server, terminal, chance, tally, is_enough):
    tally.calls += 1
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    # Handles recur, so that calls resume games and take over from one another.
    handle = chance.choice(["Ann", "W" * 12, "骰子", "Zoë"]) + str(chance.randrange(4))
    wanted = sorted(sight for sight, is_plain in tally.unseen if is_plain == (terminal == "dumb"))
    errand = []
    if wanted and chance.random() < 0.5:
        handle, errand = f"New{tally.calls}", ["", *SIGHTS[chance.choice(wanted)][1]]
    writer.write(terminal_type(terminal) + ANSI_ANSWER + f"{handle}\r0000\r0000\r".encode())
    output, screen, sent = b"", "", b""
    with suppress(ConnectionError):
        while not is_enough(tally) and (errand or chance.random() > 0.005):
            burst = errand.pop(0).encode() if errand else _burst(screen, chance)
            writer.write(burst := burst + REDRAW)
            sent += burst
            tally.bursts += 1
            if not (answer := await _answer(reader)):
                break
            if COMMODORE in answer:
                break  # The way to ATASCII is through here too.
            output += answer
            screen = _decoded(ESCAPE_CODE.sub(_as_spacing, answer.rpartition(b"\x1b[2J")[2]))
            screen = screen.rpartition("Jackpot")[2] or screen
            seen = _decoded(ESCAPE_CODE.sub(_as_spacing, answer))
            is_plain = b"\x1b" not in answer
            tally.sights |= {(one, is_plain) for one in SIGHTS if re.search(SIGHTS[one][0], seen)}
    writer.transport.abort()
    sizes = [USUAL_SIZE, *(size for size in SIZES if window_size(*size) in sent)]
    columns, rows = map(min, map(max, *sizes, USUAL_SIZE), LARGEST_SIZE)
    output = output.rpartition(b"\x1b")[0] or output  # The last code may be cut short.
    require_in_bounds(output, columns - 1, 24 if rows == 25 else rows)


async def _answer(reader):
    """Whatever comes, until the line falls quiet. The redraw means that something must."""
    try:
        answer = await asyncio.wait_for(reader.read(2**16), PATIENCE_SECONDS)
    except TimeoutError:
        raise AssertionError("A call stopped answering.") from None
    with suppress(TimeoutError):
        while more := await asyncio.wait_for(reader.read(2**16), 0.01):
            answer += more
    return answer


def _burst(screen, chance):
    kind = chance.random()
    if kind < 0.6:
        return chance.choice(next(CUES[cue] for cue in CUES if re.search(cue, screen))).encode()
    if kind < 0.85:
        return "".join(chance.choices(KEYS, k=chance.randint(1, 4))).encode()
    if kind < 0.95:
        return b"\x1b[<0;%d;%dM" % (chance.randrange(83), chance.randrange(27))
    if kind < 0.98:
        return window_size(*chance.choice(SIZES))
    return chance.randbytes(8).replace(IAC, IAC + IAC)


def _as_spacing(code):
    return b"" if code[0].endswith(b"m") else b" "


def _decoded(text):
    """A monkey may have changed the character set. CP437 is hardly ever valid UTF-8."""
    try:
        return text.decode()
    except UnicodeDecodeError:
        return text.decode("cp437")
