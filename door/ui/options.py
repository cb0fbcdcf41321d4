"""Options. Each takes effect at once and is remembered."""

from door.term.charsets import Charset
from door.term.display import SMALLEST_FULL_SCREEN
from door.ui.kit.gallery import Piece
from door.ui.menu import Menu, MenuItem
from door.ui.ssh_keys import KeysMenu

CHARSETS = (
    "auto",
    Charset.UTF8.value,
    Charset.CP437.value,
    Charset.PETSCII.value,
    Charset.ATASCII.value,
)


def following(choices: tuple[str, ...], present: str) -> str:
    return choices[(choices.index(present) + 1) % len(choices)]


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


class OptionsMenu(Menu):
    title = "Options"
    ornament = Piece("options", 24, 10)

    def items(self) -> list[MenuItem]:
        options, display = self.call.player.options, self.call.terminal.display
        charset = display.charset.upper()
        items = [
            MenuItem(
                "C",
                "Character set",
                self._next_charset,
                f"automatic ({charset})" if options.charset == "auto" else charset,
                "Change it if the art is garbled. Ctrl-Y undoes a wrong choice",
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

    async def _next_charset(self) -> None:
        options, terminal = self.call.player.options, self.call.terminal
        name = following(CHARSETS, options.charset)
        await self.call.set_options(options._replace(charset=name))
        charset = None if name == "auto" else Charset(name)
        terminal.prefer(terminal.preference._replace(charset=charset, is_remembered=False))

    async def _toggle_plain(self) -> None:
        terminal = self.call.terminal
        is_plain = not terminal.display.is_plain
        await self.call.set_options(self.call.player.options._replace(plain=is_plain))
        terminal.prefer(terminal.preference._replace(is_plain=is_plain))
        if terminal.display.is_too_small:
            columns, rows = SMALLEST_FULL_SCREEN
            self.notice = f"The full screen needs a window of at least {columns} by {rows}."

    async def _change_password(self) -> None:
        from door.ui.passwords import choose_password, password_field

        call = self.call
        assert call.accounts
        if old := await self.ask(password_field("Present password:")):
            await call.accounts.verify(call.player, old, call.line.address)
            if new := await choose_password(self):
                await call.accounts.change_password(call.player, new)
                self.notice = "Your password is changed."
