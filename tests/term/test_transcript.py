from door.term.transcript import Page, Transcript
from door.text import width


def page(prompt, *lines, columns=79):
    made = Page(columns)
    made.prompt = prompt
    for line in lines:
        made.say(*line)
    return made


def test_only_new_lines_are_printed_and_typing_is_echoed():
    write = Transcript().write
    assert write(page("> ", ["hello"])) == "hello\r\n> "
    assert write(page("> ab", ["hello"])) == "ab"
    assert write(page("> a", ["hello"])) == "\b \b"
    assert write(page("> a", ["hello"], ["news"])) == "\r\nnews\r\n> a"
    assert write(page("> a", ["hello"], ["news", "again"])) == "\r\nnews\r\n> a"


def test_long_lines_wrap_and_controls_are_dropped():
    assert Transcript().write(page("", ["one two\x1b three"], columns=8)) == "one two\r\nthree\r\n"


def test_long_typing_and_wide_characters_stay_within_the_margin():
    write = Transcript().write
    typed = "".join(write(page("> " + "骰" * count, columns=20)) for count in range(15))
    assert max(map(width, typed.split("\r\n"))) == 20
