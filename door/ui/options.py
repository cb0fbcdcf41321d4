"""Options. Each takes effect at once and is remembered, but a character set must be confirmed."""

import asyncio
from typing import TypeVar

from door.term.charsets import Charset
from door.term.display import SMALLEST_FULL_SCREEN, Preference
from door.term.keys import Key
from door.ui.kit.gallery import Piece
from door.ui.kit.hints import Hint, Hints
from door.ui.menu import Menu, MenuItem
from door.ui.ssh_keys import KeysMenu

CHARSETS = (None, Charset.UTF8, Charset.CP437, Charset.PETSCII, Charset.ATASCII)
TRIAL_SECONDS = 10

T = TypeVar("T")


def next_among(choices: tuple[T, ...], present: T) -> T:
    return choices[(choices.index(present) + 1) % len(choices)]


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


class OptionsMenu(Menu):
    title = "Options"
    ornament = Piece("options", 24, 10)
    _trial: asyncio.TimerHandle | None = None  # While a character set is waiting to be confirmed.
    _before_trial = Preference()

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._end_trial()

    def hints(self) -> Hints:
        if self._trial:
            return (Hint("Y", "Keep it"), Hint("N", "Go back"), Hint("C", "Try the next"))
        return super().hints()

    def keypad_hints(self) -> Hints:
        return self.hints() if self._trial else super().keypad_hints()

    async def press(self, key: str) -> None:
        if self._trial and key == "Y":
            await self._keep_charset()
        elif self._trial and key != "C":
            self._undo_trial()
            if key not in ("N", Key.ENTER, Key.ESCAPE):
                await super().press(key)
        else:
            await super().press(key)

    async def switch_display(self) -> None:
        self._end_trial()
        await super().switch_display()

    def items(self) -> list[MenuItem]:
        options, display = self.call.player.options, self.call.terminal.display
        charset = display.charset.upper()
        items = [
            MenuItem(
                "C",
                "Character set",
                self._next_charset,
                charset if self._charset else f"automatic ({charset})",
                "For this way of calling. A change undoes itself unless you confirm it",
            ),
            MenuItem(
                "P",
                "Plain mode",
                self._toggle_plain,
                _on_or_off(display.is_plain),
                "Scrolling text with no colour, for screen readers and dumb terminals",
            ),
            MenuItem(
                "A",
                "Animation",
                lambda: self.call.set_options(options._replace(animation=not options.animation)),
                _on_or_off(options.animation),
                "Tumbling dice and the big moments",
            ),
            MenuItem(
                "B",
                "Bell",
                lambda: self.call.set_options(options._replace(bell=not options.bell)),
                _on_or_off(options.bell),
                "Rings for your turn, for a win and for warnings",
            ),
        ]
        if self.call.line.is_charset_fixed:
            del items[0]
        if self.call.accounts:
            items += [
                MenuItem("W", "Password", self._change_password, "", "Change your password"),
                MenuItem(
                    "K", "SSH keys", lambda: KeysMenu(self.call).run(), "", "Log in with a key"
                ),
            ]
        return items

    @property
    def _charset(self) -> Charset | None:
        return self.call.terminal.preference.charset if self._trial else self.call.chosen_charset

    async def _next_charset(self) -> None:
        terminal, charset = self.call.terminal, next_among(CHARSETS, self._charset)
        was_on_trial, was_shown = self._end_trial(), terminal.display.charset
        if not was_on_trial:
            self._before_trial = terminal.preference
        terminal.prefer(terminal.preference._replace(charset=charset, is_remembered=False))
        if not was_on_trial and terminal.display.charset is was_shown:
            await self._keep_charset()  # The caller has been reading it all along.
            return
        self._trial = asyncio.get_running_loop().call_later(TRIAL_SECONDS, self._undo_trial)
        self.notice = f"Does the art look right? Press Y within {TRIAL_SECONDS} seconds to keep it."

    async def _keep_charset(self) -> None:
        self._end_trial()
        await self.call.choose_charset(self.call.terminal.preference.charset)

    def _undo_trial(self) -> None:
        self._end_trial()
        self.notice = "The character set is back as it was."
        self.call.terminal.prefer(self._before_trial)
        self.call.terminal.refresh()

    def _end_trial(self) -> bool:
        """Says whether there was one."""
        trial, self._trial = self._trial, None
        if trial:
            trial.cancel()
        return bool(trial)

    async def _toggle_plain(self) -> None:
        terminal = self.call.terminal
        is_plain = not terminal.display.is_plain
        await self.call.set_options(self.call.player.options._replace(plain=is_plain))
        terminal.prefer(terminal.preference._replace(is_plain=is_plain))
        if terminal.display.is_too_small:
            columns, rows = SMALLEST_FULL_SCREEN
            self.notice = f"The full screen needs a window of at least {columns} by {rows}."

    async def _change_password(self) -> None:
        from door.ui.passwords import ask_password, choose_password

        call = self.call
        assert call.accounts
        if old := await ask_password(self, "Present password:"):
            await call.accounts.verify(call.player, old, call.line.address)
            if new := await choose_password(self):
                await call.accounts.change_password(call.player, new)
                self.notice = "Your password is changed."
