"""Every key that terminfo lists for the terminals that people call from."""

import re
import subprocess

import pytest

from door.term.charsets import Charset
from door.term.key_parser import KeyParser
from door.term.keys import CursorReport, Key
from tests.support.site import program

TERMINALS = """xterm-256color linux rxvt rxvt-unicode putty vt100 vt220 screen tmux konsole gnome
    vte st alacritty kitty ms-terminal nsterm iTerm2.app mintty cygwin ansi teraterm Eterm
    mlterm sun"""
# By capability, less the digit that stands for Ctrl, Alt and so on. Capitals are with Shift.
MEANINGS = {
    name: key
    for key, names in {
        Key.UP: "kcuu kUP",
        Key.DOWN: "kcud kDN",
        Key.LEFT: "kcub kLFT",
        Key.RIGHT: "kcuf kRIT",
        Key.HOME: "khome kHOM",
        Key.END: "kend kEND",
        Key.PAGE_UP: "kpp kPRV",
        Key.PAGE_DOWN: "knp kNXT",
        Key.BACKSPACE: "kbs kdch kDC",
        Key.ENTER: "kent",
    }.items()
    for name in names.split()
}
# Other names for those keys: scrolling, clearing, Find, Select, and the keypad's corners.
ALIASES = re.compile(r"kri|kind|kfnd|kFND\d?|kslt|ke[dl]|kclr|kdl1|k[abc][123]")
KEYPAD = re.compile(r"\x1bO[j-y]")
ALT_WITH_A_LETTER = re.compile(r"\x1b[a-z]")
ESCAPES = {
    r"\E": "\x1b",
    r"\^": "^",
    "^?": "\x7f",
    "^H": "\b",
    "^I": "\t",
    "^Z": "\x1a",
    r"\r": "\r",
}


def keys_of(terminal):
    listed = subprocess.run([program("infocmp"), "-1x", terminal], capture_output=True, text=True)
    if listed.returncode:
        program("ncurses-term")  # Skips, except in CI.
    for name, codes in re.findall(r"\t(k\w+)=(.*),", listed.stdout):
        if name != "kmous":
            yield name, re.sub(r"[\\^].", lambda escape: ESCAPES[escape[0]], codes)


@pytest.mark.parametrize("terminal", TERMINALS.split())
def test_each_key_is_one_key_and_never_a_letter(terminal):
    for name, codes in keys_of(terminal):
        parser = KeyParser(Charset.UTF8)
        *found, after = (key for char in codes + "x" for key in parser.feed(char.encode()))
        assert len(found) == 1 and after == "x", (name, codes, found)
        [key], meaning = found, MEANINGS.get(name.rstrip("0123456789"))
        if KEYPAD.fullmatch(codes):
            assert key in "0123456789*+,-./", (name, codes)
        elif meaning and not ALT_WITH_A_LETTER.fullmatch(codes):
            assert key == meaning, (name, codes)
        elif ALIASES.fullmatch(name):
            assert isinstance(key, Key), (name, codes)
        else:  # F3 with a modifier is spelt just like a cursor report, and does as little.
            assert key == Key.UNKNOWN or isinstance(key, CursorReport), (name, codes)
