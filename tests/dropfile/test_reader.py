import json
import os
import random
import shutil
import struct
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from door.dropfile import reader
from door.dropfile.formats import FORMATS
from door.errors import DoorError
from tests.support.cases import CASES

DROPFILES = CASES / "dropfiles"
EXPECTED = json.loads((DROPFILES / "expected.json").read_bytes())
SAVED_AS = {
    "as written": lambda data: data,
    "LF": lambda data: data.replace(b"\r\n", b"\n"),
    "CRLF": lambda data: data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"),
    "no last line end": lambda data: data.rstrip(b"\r\n"),
    "Ctrl-Z": lambda data: data + b"\x1a",
    "Ctrl-Z on the last line": lambda data: data.rstrip(b"\r\n") + b"\x1a",
    "padded": lambda data: data.replace(b"\r", b"").replace(b"\n", b"  \n "),
}


def facts(caller, wanted):
    return {fact: getattr(caller, fact) for fact in wanted}


def write(path, count, lines):
    text = "".join(f"{lines.get(number, '')}\r\n" for number in range(1, count + 1))
    path.write_bytes(text.encode("utf-8" if path.suffix == ".DRP" else "cp437"))
    return path


def edited(tmp_path, case, edit):
    path = tmp_path / (DROPFILES / case).name
    path.write_bytes(b"\n".join(edit((DROPFILES / case).read_bytes().split(b"\n"))))
    return path


@pytest.mark.parametrize("case", EXPECTED)
@pytest.mark.parametrize("form", SAVED_AS)
def test_real_files_however_they_are_saved_or_named(tmp_path, case, form):
    source = DROPFILES / case
    path = tmp_path / source.name.swapcase()
    path.write_bytes(SAVED_AS[form](source.read_bytes()))
    for given in (path, tmp_path / source.name, tmp_path):
        assert facts(reader.read(given), EXPECTED[case]) == EXPECTED[case]


def test_the_real_name_stands_in_for_a_missing_alias(tmp_path):
    no_alias = edited(tmp_path, "enigma/door32.sys", lambda lines: [*lines[:6], b"", *lines[7:]])
    short = edited(tmp_path, "enigma/DOOR.SYS", lambda lines: lines[:31])
    by_choice = reader.read(DROPFILES / "enigma/DOOR.SYS", prefer_real_name=True)
    assert (
        reader.read(no_alias).name == reader.read(short).name == by_choice.name == "Zoë Muñoz ?uk"
    )


def test_the_other_formats(tmp_path):
    record = bytearray(b" " * 128)
    record[11:12], record[40:46], record[84:91] = b"Y", b"hunter", b"AL BOND"
    struct.pack_into("<H", record, 23, 513)
    struct.pack_into("<hB", record, 109, 45, 3)
    (tmp_path / "PCBOARD.SYS").write_bytes(record)
    write(
        tmp_path / "CALLINFO.BBS", 36, {1: "Al", 4: 20, 5: 9, 6: "MONO", 7: "hunter", 8: 4, 35: 2}
    )
    write(tmp_path / "DOORFILE.SR", 8, {1: "Al", 2: 1, 7: -1, 8: "Alan Bond"})
    write(tmp_path / "DORINFOB.DEF", 12, {5: "2400 BAUD,N,8,1", 7: "AL", 8: "BOND", 10: 0, 12: 5})
    wanted = ("name", "user_number", "security", "seconds_left", "ansi", "node")
    for name, expected in {
        "PCBOARD.SYS": ["AL BOND", 513, None, 2700, True, 3],
        "CALLINFO.BBS": ["Al", 4, 20, 540, False, 2],
        "DOORFILE.SR": ["Al", None, None, None, True, None],
        "DORINFOB.DEF": ["AL BOND", None, None, 300, False, "b"],
    }.items():
        caller = reader.read(tmp_path / name)
        assert list(facts(caller, wanted).values()) == expected
        assert "hunter" not in repr(caller)


def test_bbsdev(tmp_path):
    deadline = (datetime.now(UTC) + timedelta(hours=1)).strftime("%Y-%m-%dT%H:%M:%SZ")
    lines = {1: "1.0", 2: "stdio", 4: "Łuk", 5: "u-9", 8: "Y", 12: "UTF-8", 17: "sysop", 18: 2}
    caller = reader.read(write(tmp_path / "BBSDEV.DRP", 19, {**lines, 11: deadline}))
    assert (caller.name, caller.user_number, caller.is_utf8) == ("Łuk", "u-9", True)
    assert 3500 < caller.seconds_left <= 3600 and caller.security >= 255
    assert reader.read(write(tmp_path / "BBSDEV.DRP", 19, lines)).seconds_left is None


def test_a_directory_gives_its_best_file_unless_that_is_an_earlier_callers(tmp_path):
    shutil.copytree(DROPFILES / "wwiv", tmp_path, dirs_exist_ok=True, copy_function=shutil.copy)
    assert reader.read(tmp_path).format == "DOOR32.SYS"
    os.utime(tmp_path / "door32.sys", (0, 0))
    assert reader.read(tmp_path).format == "DOOR.SYS"


def test_upgrading_the_bbs_keeps_the_board():
    assert reader.read(DROPFILES / "wwiv/door32.sys").board == "WWIV"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "line 1: expected at least 11 lines"),
        (b"2\r\n-1\r\n9600\r\n", "line 4: expected at least 11 lines"),
        (b"1\n" * 20_000, "expected the end of the file within 16 KB"),
        ((DROPFILES / "wwiv/door.sys").read_bytes(), "line 1: expected 0, 1 or 2"),
        (b"0\n0\n0\nBBS\n1\n\n\n10\n60\n1\n1\n", "line 6: expected the caller's name"),
        (b"0\n0\n0\nBBS\n1\nA\nB\nhunter\n60\n1\n1\n", "line 8: expected a security level"),
    ],
    ids=["empty", "truncated", "oversized", "wrong format", "nameless", "not a number"],
)
def test_a_bad_file_is_explained_and_never_quoted(tmp_path, data, message):
    (tmp_path / "door32.sys").write_bytes(data)
    with pytest.raises(DoorError, match=f"door32.sys, .*{message}") as error:
        reader.read(tmp_path)
    assert "hunter" not in str(error.value)


@pytest.mark.parametrize("name", [known.name for known in FORMATS])
def test_binary_rubbish_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(random.Random(3).randbytes(12_000))
    with pytest.raises(DoorError, match="expected"):
        reader.read(tmp_path / name)


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16"])
def test_a_name_survives_an_editor(tmp_path, encoding):
    text = (DROPFILES / "enigma/door32.sys").read_bytes().decode("cp437")
    (tmp_path / "door32.sys").write_bytes(text.encode(encoding))
    assert reader.read(tmp_path, prefer_real_name=True).name == "Zoë Muñoz ?uk"


@pytest.mark.parametrize(
    "board",
    ["\x1b[1;32mThe Pit\x1b[0m", "\x01h\x01gThe Pit", "|10The |#2Pit", "@X0AThe \x032Pit v1.2"],
)
def test_colour_codes_are_no_part_of_a_name(tmp_path, board):
    lines = {1: 0, 2: 0, 4: board, 7: "\x1b[1m▄▓|07Al"}
    caller = reader.read(write(tmp_path / "DOOR32.SYS", 11, lines))
    assert (caller.board, caller.name) == ("The Pit", "▄▓|07Al")


@pytest.mark.parametrize("seconds_earlier", [10, 0.5])
def test_an_earlier_callers_better_file_is_never_read(tmp_path, seconds_earlier):
    present = Path(shutil.copy(DROPFILES / "enigma/DOOR.SYS", tmp_path))
    sysops = shutil.copy(DROPFILES / "wwiv/door32.sys", tmp_path)
    os.utime(sysops, (present.stat().st_mtime - seconds_earlier,) * 2)
    caller = reader.read(tmp_path)
    assert (caller.name, caller.security) == ("Zoe Accent", 30)


def test_nor_is_it_read_when_the_present_callers_is_broken(tmp_path):
    os.utime(shutil.copy(DROPFILES / "wwiv/door32.sys", tmp_path), (time.time() - 10,) * 2)
    (tmp_path / "DOOR.SYS").write_text("COM1:\n")
    with pytest.raises(DoorError, match=r"DOOR\.SYS, line 2"):
        reader.read(tmp_path)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("icyboard/DOOR.SYS", ["ann", "Ann Ash", 7, 30, 3600, True]),
        ("icyboard/DORINFO1.DEF", ["Ann Ash", "Ann Ash", None, 30, 3600, True]),
        ("icyboard/DOORFILE.SR", ["ann", "Ann Ash", None, None, 3600, True]),
        ("trailing-notes/DOOR.SYS", ["ANN ASH", "ANN ASH", 43, 99, 27120, True]),
    ],
)
def test_a_hosts_own_layout(case, expected):
    wanted = ("name", "real_name", "user_number", "security", "seconds_left", "ansi")
    assert list(facts(reader.read(DROPFILES / case), wanted).values()) == expected


USUAL = {10: "Ann Ash", 15: 30, 18: 3600, 19: 60, 20: "GR", 26: 7, 36: "ann", 37: "00:00"}
ANET = {7: "Ann", 8: "Ash", 13: 30, 16: 3600, 19: "GR", 24: 7, 25: "ANSI", 37: "ann"}
PHOTON = USUAL | {16: 1456, 26: 1, 33: "G:\\GAP\\MAIN", 36: "The Sysop"}
MAXIMUS = {1: 7, 2: "Ann", 3: "Ash", 5: 30, 6: 60, 7: 1, 8: 2, 15: "00:00", 22: 3600}
VISION_DORINFO = {2: "Sysop", 3: " ", 5: "115200 BAUD,N,8,1", 7: "ann", 10: 1, 12: 0}
VISION_CHAIN = {1: 7, 2: "ann", 4: "NONE", 14: 1, 16: 0, 19: "NOLOG"}


@pytest.mark.parametrize(
    ("file", "count", "lines", "expected"),
    [
        ("DOOR.SYS", 52, ANET, ["ann", 7, 3600]),
        ("DOOR.SYS", 52, PHOTON, ["Ann Ash", None, 3600]),
        ("CHAIN.TXT", 29, MAXIMUS, ["Ann Ash", 7, 3600]),
        ("DOOR.SYS", 52, USUAL | {19: 255}, ["ann", 7, 3600]),
        ("DOOR.SYS", 52, USUAL | {18: 0, 19: 255}, ["ann", 7, None]),
        ("DORINFO1.DEF", 12, VISION_DORINFO, ["ann", None, None]),
        ("CHAIN.TXT", 30, VISION_CHAIN, ["ann", 7, None]),
    ],
    ids=["ANetBBS", "PhotonBBS", "MaximusNG", *(f"ViSiON/3 {number}" for number in range(4))],
)
def test_layouts_rebuilt_from_hosts_source(tmp_path, file, count, lines, expected):
    caller = reader.read(write(tmp_path / file, count, lines))
    assert [caller.name, caller.user_number, caller.seconds_left] == expected and caller.ansi
