import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.term.charsets import Charset
from door.term.key_parser import KeyParser
from door.term.keys import CursorReport, Key


def parse(chunks, charset=Charset.UTF8):
    parser = KeyParser(charset)
    return [key for chunk in chunks for key in parser.feed(chunk)]


def bytewise(data):
    return [bytes([byte]) for byte in data]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        *((enter + b"a", [Key.ENTER, "a"]) for enter in (b"\r", b"\n", b"\r\n", b"\r\0")),
        (b"\r\n\r\n\n", [Key.ENTER] * 3),
        (b"\x08\x7f", [Key.BACKSPACE] * 2),
        (b"\x1b[A\x1bOA\x1b[K\x1b[V\x1b[6~", [Key.UP, Key.UP, Key.END, Key.PAGE_UP, Key.PAGE_DOWN]),
        (b"\x1b[12;4Rx", [CursorReport(4), "x"]),
        (b"\x1b[?1;2c\x1b[200~x", ["x"]),
        (b"\x1bq", [Key.UNKNOWN]),
        ("é\u202e".encode(), ["é"]),
    ],
)
def test_keys_whole_and_a_byte_at_a_time(data, keys):
    assert parse([data]) == parse(bytewise(data)) == keys


def test_cp437_accents():
    assert parse([b"\x82"], Charset.CP437) == ["é"]


def test_a_lone_escape_is_a_key_only_once_given_up_on():
    parser = KeyParser(Charset.UTF8)
    assert parser.feed(b"\x1b") == []
    assert parser.give_up_waiting() == [Key.ESCAPE]
    assert parser.feed(b"[1;2R") == [CursorReport(2)]


@given(
    st.lists(st.sampled_from([b"\x1b", b"[", b"1;", b"R", b"\r", b"\n"]) | st.binary(max_size=3))
)
def test_any_bytes_give_the_same_harmless_keys_however_split(chunks):
    keys = parse(chunks)
    assert keys == parse(bytewise(b"".join(chunks)))
    assert all(key.isprintable() for key in keys if isinstance(key, str))
