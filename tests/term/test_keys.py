import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.term.charsets import Charset
from door.term.display import FirstKeys
from door.term.key_parser import KeyParser
from door.term.keys import Click, CursorReport, Key, hotkey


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
        (b"\x1b[[Cx\x1b[2$y\x1b\r\n", [Key.UNKNOWN, "x", Key.UNKNOWN, "y", Key.UNKNOWN]),
        (b"\x1b[1;5A\x1b\x1b[B\x1b[6^\x1bOK", [Key.UP, Key.DOWN, Key.PAGE_DOWN, Key.UNKNOWN]),
        (b"\x1bOq\x1bOy\x1bOk\x1bOM", ["1", "9", "+", Key.ENTER]),
        (b"\x1b]11;rgb:0/0/0\ax\x1bP>|XTerm(379)\x1b\\y\x1b[?1;2$y\x1b[8;24;80t", ["x", "y"]),
        (b"\x1b]" + b"r" * 999 + b"\r", [Key.ENTER]),
        (b"\x1b[200~hi\x1b[201~", ["h", "i"]),
        (b"\x1b[M \xa2$x", [Click(129, 3), "x"]),
        (b"\x01\x11\x13\0\x19", [Key.UNKNOWN, Key.NEXT_DISPLAY]),
        ("é\u202e".encode(), ["é"]),
    ],
)
def test_keys_whole_and_a_byte_at_a_time(data, keys):
    assert parse([data]) == parse(bytewise(data)) == keys


@pytest.mark.parametrize("letter", "[O]P_^X")
def test_alt_with_the_start_of_a_sequence_does_not_eat_the_next_key(letter):
    parser = KeyParser(Charset.UTF8)
    assert parser.feed(f"\x1b{letter}".encode()) == [] and parser.patience
    assert parser.give_up_waiting() + parser.feed(b"r") == [Key.UNKNOWN, "r"]


def test_home_computers_keys():
    commodore = ["A", "n", Key.BACKSPACE, Key.ESCAPE, Key.ESCAPE, Key.UP, Key.DOWN, Key.TAB]
    assert parse([b"\xc1N\x14\x03_\x91\x11\x85"], Charset.PETSCII) == commodore
    atari = ["A", "n", Key.BACKSPACE, Key.ENTER, Key.TAB, Key.UP]
    assert parse([b"A\xee\x7e\x9b\x7f\x1c"], Charset.ATASCII) == atari


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *((typed, Charset.PETSCII) for typed in (b"\x14", b"\xc1", b"\xc1NN", b"ANN\r\x14")),
        *((typed, Charset.ATASCII) for typed in (b"\x9b", b"~", b"Ann\x9b")),
        *((typed.encode(), None) for typed in ("Émile", "Иван", "Zoë\x14", "a~", "\x1b[A\x14")),
        (b"Ann\r\x9b\xc1", None),
    ],
)
def test_what_the_first_keys_give_away(typed, found):
    for chunks in ([typed], bytewise(typed)):
        listener = FirstKeys(only_one=False)
        for chunk in chunks:
            listener.feed(chunk)
        listener.give_up_waiting()
        assert listener.charset == found


@pytest.mark.parametrize(
    ("typed", "latin"),
    [("кКыйі", "RRSQS"), ("ρΡσψ", "RRSC"), ("רדב", "RSC"), ("ｒＳ１？", "RS1?"), ("٣é/", "3É/")],  # noqa: RUF001
)
def test_hotkeys_on_other_layouts(typed, latin):
    assert "".join(map(hotkey, typed)) == latin


def test_cp437_accents():
    assert parse([b"\x82"], Charset.CP437) == ["é"]


def test_a_lone_escape_is_a_key_only_once_given_up_on():
    parser = KeyParser(Charset.UTF8)
    assert parser.feed(b"\x1b") == []
    assert parser.give_up_waiting() == [Key.ESCAPE]
    assert parser.feed(b"[1;2R") == [CursorReport(2)]


@given(
    st.lists(
        st.sampled_from([b"\x1b", b"[", b"]", b"O", b"\\", b"1;", b"R", b"\r", b"\n"])
        | st.binary(max_size=3)
    )
)
def test_any_bytes_give_the_same_harmless_keys_however_split(chunks):
    keys = parse(chunks)
    assert keys == parse(bytewise(b"".join(chunks)))
    assert all(key.isprintable() for key in keys if isinstance(key, str))
