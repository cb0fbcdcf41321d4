"""The title screen, where a caller logs in or signs up."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from door.call.call import Call
from door.errors import Barred, Refusal
from door.players import handles
from door.players.accounts import GUESSES_A_CALL, Accounts, WrongPassword
from door.players.players import Player
from door.term.canvas import blank
from door.term.keys import Key
from door.term.transcript import Page
from door.text import folded
from door.ui.kit import gallery
from door.ui.kit.field import Field
from door.ui.kit.hints import HELP, Hint, Hints
from door.ui.kit.layout import GAP, NOTHING, WIDE, Art, Claim, FirstFit, Gap, Limited, Part, Stack
from door.ui.kit.parts import Words
from door.ui.kit.theme import amber, label, value
from door.ui.main_menu import MainMenu
from door.ui.passwords import ask_password, choose_password, way_back
from door.ui.screen import Screen

ANY_HANDLE = "New here? Any handle will do."
MAY_HAVE_PLAYED = "Played here before? Give your password. If you are new, {}."
# In capitals, which are all that they can read of ASCII.
HOME_COMPUTERS = "COMMODORE: PRESS DEL. ATARI: RETURN."
NOT_ENCRYPTED = "{} is not encrypted: pick a password that you use nowhere else."


# Nobody reads a refusal this quickly, so what they type is what they had meant to type next.
READING_SECONDS = 2.0


async def visit_with_login(
    accounts: Accounts, call: Call, handle: str = "", proved: Player | None = None
) -> None:
    """The line itself may have been given a handle, and may have proved whose it is."""
    call.accounts = accounts
    await (call.sign_on(proved) if proved else Login(call, accounts, handle).run())
    await MainMenu(call).run()


class Login(Screen):
    places_field = True

    def __init__(self, call: Call, accounts: Accounts, handle: str) -> None:
        super().__init__(call)
        self._accounts = accounts
        self._given_handle = handle
        self._wrong_guesses = 0
        self._handle = self._greeting = self._warning = ""
        self._refused_at = -math.inf
        self._may_be_a_password = False  # What was typed for a handle.

    async def run(self) -> None:
        await self._accounts.require_welcome(self.call.line.address)
        while not self.call.is_signed_on:
            with self._staying():
                await self._identify()

    def hints(self) -> Hints:
        onward = Hint(Key.ENTER, "Continue", "A new handle makes a new player")
        if self.call.line.has_keypad:
            return (onward, Hint(Key.ESCAPE, "Back" * bool(self._greeting), "Start again"))
        return (
            onward,
            Hint(Key.ESCAPE, "", "Start again"),
            Hint(Key.TAB, "Garbled? Switch display", "Try another character set, or plain text"),
        )

    def handle(self) -> str:
        return "" if self._may_be_a_password else self._handle

    def live_hints(self) -> Hints:
        return self.hints()

    def rows_held_below(self) -> int:
        """A notice takes the place of the advice under the field, so none need be held for it."""
        return 0

    def type_into(self, field: Field, key: str) -> None:
        if key == Key.TAB and not self.call.line.is_charset_fixed:
            self.call.terminal.switch_display()
            self.notice = f"Display: {self.call.terminal.display.name}"
        else:
            if not field.text and field.purpose == "username":
                waited = time.monotonic() - self._refused_at
                self._may_be_a_password = field.is_secret = waited < READING_SECONDS
            field.edit(key)

    def content(self) -> Part:
        settings = self.call.settings
        where = settings.board_name or "two dice games, one pot for all"
        tagline = label(where)
        if self.columns >= WIDE:
            tagline = value("Groan & Zilch") + amber("  -  ") + tagline
        advice = self._warning or ANY_HANDLE * (settings.signup and not self._greeting)
        lines = 1 if self.columns >= WIDE else 2
        if not (self.call.terminal.has_answered or self._greeting):
            advice = f"{advice} {HOME_COMPUTERS}"
        return Stack(
            GAP,
            FirstFit(*map(self._art, (gallery.TITLE, gallery.NARROW_TITLE, gallery.NARROW_LOGO))),
            Gap(claim=Claim.MORE, least=lines - 1),
            Words(value(self._greeting) if self._greeting else tagline, rows=lines),
            Gap(),
            Limited(39 if self._greeting else 32, self.field or Gap(least=1)),
            NOTHING if self.notice else Words(label(advice), rows=lines),
        )

    def _art(self, piece: gallery.Piece) -> Part:
        """Only the room for it, until we know that it would not be garbled."""
        is_known = self.call.terminal.is_charset_known
        return Art(self.gallery.picture(piece) if is_known else blank(piece.width, piece.height))

    def tell(self, page: Page) -> None:
        page.say(" - ".join(filter(None, ("GROAN & ZILCH", self.call.settings.board_name))))
        if not self.call.line.is_charset_fixed:
            page.say("Press Tab to switch display.")
        opening = self._greeting or ANY_HANDLE * self.call.settings.signup
        for line in filter(None, (opening, self._warning)):
            page.say(line)

    async def _identify(self) -> None:
        self._handle = self._greeting = self._warning = ""
        given, self._given_handle = self._given_handle, ""
        field = Field("Handle:", handles.COLUMNS + 1, warns=False, purpose="username")
        typed = given or await self.ask(field)
        if typed == HELP.key:
            self.help_page = 0
        if typed in (None, "", HELP.key):
            return
        handle = handles.checked(typed or "")
        self._handle = handle
        if player := await self._accounts.find(handle):
            back = way_back(self)
            self._greeting = f"Welcome back, {player.name}. Not you? {back[0].upper()}{back[1:]}."
            await self._log_in(player)
            return
        if older := await self._accounts.find_without_marks(handle):
            self._greeting = MAY_HAVE_PLAYED.format(way_back(self))
            await self._log_in(older, respelt=handle)
        if not self.call.is_signed_on:
            await self._sign_up(handle)

    async def _log_in(self, player: Player, respelt: str = "") -> None:
        while not self.call.is_signed_on and (password := await ask_password(self, "Password:")):
            with self._staying():
                await self._accounts.verify(player, password, self.call.line.address)
                if respelt:
                    player = await self._accounts.respell(player, respelt)
                await self.call.sign_on(player)

    async def _sign_up(self, handle: str) -> None:
        await self._accounts.require_available(handle)
        welcome = "Welcome" if self._may_be_a_password else f"Welcome, {handle}"
        self._greeting = f"{welcome}. You are new here; if not, {way_back(self)}."
        if not self.call.line.is_private:
            way = "Telnet" if self.call.line.kind == "telnet" else "This page"
            self._warning = NOT_ENCRYPTED.format(way)
        while not self.call.is_signed_on and (password := await choose_password(self)):
            if folded(password) == folded(handle):  # It was typed ahead, after a refused handle.
                raise Refusal("Your password cannot be your handle. Please start again.")
            with self._staying():
                player = await self._accounts.sign_up(handle, password, self.call.line.address)
                await self.call.sign_on(player)

    @contextmanager
    def _staying(self) -> Iterator[None]:
        """A refusal asks the same question again: a password retyped as a handle would be shown."""
        try:
            yield
        except Barred:
            raise
        except WrongPassword as wrong:
            self.notice = str(wrong)
            self._wrong_guesses += 1
            if self._wrong_guesses >= GUESSES_A_CALL:
                self.call.end("Too many wrong passwords. The sysop can reset yours.")
        except Refusal as refusal:
            self.refuse(refusal)
            self._refused_at = time.monotonic()
