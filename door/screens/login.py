"""The title screen, where a caller at a terminal logs in or signs up; and asking for passwords."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from door.call.call import Call
from door.errors import Barred, Refusal
from door.players import accounts, handles
from door.players.accounts import GUESSES_A_CALL, Accounts, WrongPassword
from door.players.players import Player
from door.screens import main_menu
from door.screens.screen import Screen, nothing
from door.term.keys import Key
from door.text import folded
from door.view.frame import Binding, Field, Listed
from door.view.nodes import Art, Nodes, Paragraph, Prompt
from door.view.text import plain, say, value

ANY_HANDLE = "New here? Any handle will do."
# This is in capitals, as a Commodore shows ASCII's small letters wrongly.
HOME_COMPUTERS = "COMMODORE: PRESS DEL. ATARI: RETURN."
NOT_ENCRYPTED = "This line is not encrypted: pick a password that you use nowhere else."
# Typing that follows a refusal this quickly was meant for the next prompt, and may be a password.
READING_SECONDS = 2.0


async def visit_with_login(
    known: Accounts, call: Call, handle: str = "", proved: Player | None = None
) -> None:
    """The line itself may have been given a handle, and may have proved whose it is."""
    call.accounts = known
    await (call.sign_on(proved) if proved else Login(call, known, handle).run())
    await main_menu.begin(call)


class Login(Screen):
    title = "Groan & Zilch"

    def __init__(self, call: Call, known: Accounts, handle: str) -> None:
        super().__init__(call)
        self._accounts, self._given_handle = known, handle
        self._wrong_guesses = 0
        self._greeting = self._warning = ""
        self._refused_at = -READING_SECONDS

    async def run(self) -> str:
        await self._accounts.require_welcome(self.call.line.address)
        while not self.call.is_signed_on:
            with self._asking_again_if_refused():
                await self._identify()
        return ""

    def typing_bindings(self) -> Sequence[Binding]:
        bindings = [
            Binding(Key.ENTER, "Continue", nothing, "A new handle makes a new player"),
            Binding(Key.ESCAPE, "Start again", nothing, listed=Listed.IN_HELP),
        ]
        if not self.call.line.is_charset_fixed:
            why = "Try another character set, or plain text"
            bindings.append(Binding(Key.TAB, "Garbled? Switch display", nothing, why))
        return bindings

    def view(self) -> Nodes:
        settings, terminal = self.call.settings, self.call.terminal
        where = plain(settings.board_name or "Two dice games, one pot for all")
        advice = self._warning or (ANY_HANDLE if settings.signup and not self._greeting else "")
        hints = [advice]
        if terminal and terminal.display.is_plain and not self.call.line.is_charset_fixed:
            hints.append(f"Press {terminal.display.name_of(Key.TAB)} to switch display.")
        if terminal and not (terminal.has_answered or self._greeting):
            hints.append(HOME_COMPUTERS)
        # In plain text each hint has its own line, so that 40 columns split none of them.
        if self.notice:
            hints = []
        elif not self.call.viewer.is_plain:
            hints = [" ".join(hints)]
        tagline = say("[value]Groan & Zilch[/] - {where}", where=where)
        return [
            Art("title", title=self.title),
            Paragraph(value(self._greeting) if self._greeting else tagline, is_live=True),
            Prompt(),
            *(Paragraph(hint.strip(), is_live=bool(hint)) for hint in hints or [""]),
        ]

    async def _identify(self) -> None:
        self._greeting = self._warning = ""
        given, self._given_handle = self._given_handle, ""
        hidden_until = self._refused_at + READING_SECONDS
        field = Field("Handle:", handles.COLUMNS + 1, "username", hidden_until=hidden_until)
        if not (typed := given or await self.ask(field)):
            return
        handle = handles.checked(typed)
        if player := await self._accounts.find(handle):
            self._greeting = f"Welcome back, {player.name}. If that is not you, {way_back(self)}."
            await self._log_in(player)
        else:
            await self._sign_up(handle, may_be_a_password=getattr(typed, "was_hidden", False))

    async def _log_in(self, player: Player) -> None:
        while not self.call.is_signed_on and (password := await ask_password(self, "Password:")):
            with self._asking_again_if_refused():
                await self._accounts.verify(player, password, self.call.line.address)
                await self.call.sign_on(player)

    async def _sign_up(self, handle: str, *, may_be_a_password: bool) -> None:
        await self._accounts.require_available(handle)
        welcome = "Welcome" if may_be_a_password else f"Welcome, {handle}"
        self._greeting = f"{welcome}. You are new here; if not, {way_back(self)}."
        self._warning = "" if self.call.line.is_private else NOT_ENCRYPTED
        while not self.call.is_signed_on and (password := await choose_password(self)):
            if folded(password) == folded(handle):  # It was typed ahead, after a refused handle.
                raise Refusal("Your password cannot be your handle. Please start again.")
            with self._asking_again_if_refused():
                player = await self._accounts.sign_up(handle, password, self.call.line.address)
                await self.call.sign_on(player)

    @contextmanager
    def _asking_again_if_refused(self) -> Iterator[None]:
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


def way_back(screen: Screen) -> str:
    """Some line-by-line clients cannot send Esc, and no password is as short as Q."""
    if screen.call.viewer.is_plain:
        return "enter Q"
    terminal = screen.call.terminal
    return f"press {terminal.display.name_of(Key.ESCAPE) if terminal else Key.ESCAPE}"


async def ask_password(screen: Screen, prompt: str, purpose: str = "current-password") -> str:
    """Returns "" if the caller backs out. Enter alone asks again, as the password may follow."""
    # Room for one too many, so that a long one is refused and not silently cut short.
    while (typed := await screen.ask(Field(prompt, accounts.LONGEST_PASSWORD + 1, purpose))) == "":
        screen.notice = f"Type the password, or {way_back(screen)} to go back."
    return "" if typed is None or typed.upper() == "Q" else typed


async def choose_password(screen: Screen) -> str:
    """A new password, typed twice; nothing if the caller backs out."""
    while password := await ask_password(screen, "Choose a password:", "new-password"):
        try:
            accounts.checked_password(password)
        except Refusal as refusal:
            screen.notice = str(refusal)
            continue
        repeated = await ask_password(screen, "Repeat password:", "new-password")
        if repeated in ("", password):
            return repeated
        screen.notice = "The two did not match. Try again."
    return ""
