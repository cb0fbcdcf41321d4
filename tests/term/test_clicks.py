from door.term.display import Preference
from tests.support.caller import terminal_type
from tests.support.narrow import PLAIN, Corners, showing
from tests.support.site import eventually


def click(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


def button(key):
    def draw(canvas):
        canvas.write(0, 5, ((f"Button {key}", PLAIN),))
        canvas.touchable(key, 0, 5, 200)

    return draw


async def send(caller, terminal, keys):
    """A full stop follows them, so that it is known when all have come."""
    caller.press(keys + ".")
    await eventually(lambda: "." in terminal.keyboard.keys)


def taken(terminal):
    return list(iter(terminal.take_key, None))[:-1]


def is_reporting(caller):
    return caller.raw.rfind(b"?1000h") > caller.raw.rfind(b"?1000l")


async def test_only_the_topmost_visible_target_is_hit():
    def draw(canvas):
        button("row 7")(canvas)
        canvas.erase(10, 5, 10, 1)
        canvas.touchable("on top", 15, 5, 2)

    async with showing(Corners(draw)) as (caller, terminal):
        await caller.sees("Button")
        await send(caller, terminal, "".join(click(x, 5) for x in (0, 10, 15, 79)) + click(0, 6))
        assert taken(terminal) == ["row 7", "on top"]


async def test_a_waiting_click_does_not_reach_the_next_screen():
    async with showing(Corners(button("Q"))) as (caller, terminal):
        await caller.sees("Button")
        await send(caller, terminal, click(0, 5) * 2)
        assert terminal.take_key() == "Q"
        terminal.show(Corners(button("Q")))
        assert taken(terminal) == []


async def test_a_waiting_click_is_dropped_when_its_target_has_changed():
    async with showing(view := Corners(button("R"))) as (caller, terminal):
        await caller.sees("Button")
        await send(caller, terminal, click(0, 5))
        view.extra = button("S")
        terminal.refresh()
        assert taken(terminal) == []


async def test_half_a_double_click_does_not_hit_what_the_first_half_brought(monkeypatch):
    monkeypatch.setattr("door.term.keyboard.DOUBLE_CLICK_SECONDS", 60)
    async with showing(Corners(button("R"))) as (caller, terminal):
        await caller.sees("Button")
        await send(caller, terminal, click(0, 5) * 2)
        assert taken(terminal) == ["R", "R"]
        terminal.show(Corners(button("S")))
        await send(caller, terminal, click(0, 5) + click(1, 5))
        assert taken(terminal) == ["S"]


async def test_a_button_that_a_slow_line_has_not_yet_drawn_cannot_be_hit():
    def draw(canvas):
        button("R")(canvas)
        canvas.write(20, 5, (("the dearest row", PLAIN),))

    async with showing(Corners(draw), baud=300) as (caller, terminal):
        terminal.line_received(click(0, 5).encode())
        assert not terminal.keyboard.keys
        await caller.sees("Button")


async def test_reporting_is_off_in_plain_mode_and_at_the_end():
    async with showing(Corners(button("R"))) as (caller, terminal):
        await caller.until(lambda: is_reporting(caller))
        terminal.prefer(Preference(is_plain=True))
        await caller.sees("Width")
        assert not is_reporting(caller)
        await send(caller, terminal, click(0, 5))
        assert taken(terminal) == []
        terminal.prefer(Preference())
        await caller.until(lambda: is_reporting(caller))
    assert not is_reporting(caller)


async def test_a_dumb_terminal_is_never_asked_to_report():
    async with showing(Corners(button("R")), terminal_type("dumb")) as (caller, _):
        await caller.sees("Width")
    assert b"\x1b" not in caller.raw


async def test_drumming_on_a_target_never_hits_what_takes_its_place(monkeypatch):
    monkeypatch.setattr("door.term.keyboard.DRUMMING_SECONDS", 60)
    async with showing(Corners(button("R"))) as (caller, terminal):
        await caller.sees("Button")
        await send(caller, terminal, click(0, 5) + click(1, 5) + click(2, 5))
        assert taken(terminal) == ["R"] * 3
        terminal.show(Corners(button("G")))
        await send(caller, terminal, click(3, 5) + click(4, 5))
        assert taken(terminal) == []
        await send(caller, terminal, click(0, 9) + click(4, 5))
        assert taken(terminal) == ["G"]
