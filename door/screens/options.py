"""Options. Each takes effect at once and is remembered, but a character set must be confirmed."""

import time
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from door.players import sessions, ssh_keys
from door.players.ssh_keys import PublicKey
from door.screens.login import ask_password, choose_password
from door.screens.screen import Screen
from door.store.transaction import Broadcast
from door.term.charsets import Charset
from door.term.display import SMALLEST_FULL_SCREEN, Preference
from door.term.keys import Key
from door.term.terminal import Terminal
from door.view.frame import Binding, Field
from door.view.nodes import Art, Menu, Nodes, Pair, Title

CHARSETS = (None, Charset.UTF8, Charset.CP437, Charset.PETSCII, Charset.ATASCII)
TRIAL_SECONDS = 10

T = TypeVar("T")


def next_among(choices: Sequence[T], present: T) -> T:
    return choices[(choices.index(present) + 1) % len(choices)]


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


class OptionsMenu(Screen):
    title = "Options"
    _trial_ends: float | None = None  # While a character set is waiting to be confirmed.
    _before_trial = Preference()

    def view(self) -> Nodes:
        return [Title(self.title), Pair([Menu("options")], [Art("options")])]

    def bindings(self) -> Sequence[Binding]:
        terminal, items = self.call.terminal, self._items()
        if not (self._trial_ends and terminal):
            return [*items, self.back()]
        undo = partial(self._undo_trial, terminal)
        others = (one if one.key == "C" else one._replace(action=undo) for one in items)
        keep = Binding("Y", "Keep it", partial(self._keep_charset, terminal))
        return [*others, keep, Binding("N", "Undo", undo, also=(Key.ENTER,)), self.back(also=())]

    def _items(self) -> list[Binding]:
        call, items = self.call, []
        if terminal := call.terminal:
            charset, is_plain = terminal.display.charset.upper(), terminal.display.is_plain
            if not call.line.is_charset_fixed:
                why = "For this way of calling. A change undoes itself unless you confirm it"
                state = charset if self._charset(terminal) else f"automatic ({charset})"
                change_charset = partial(self._next_charset, terminal)
                items.append(Binding("C", "Character set", change_charset, why, state))
            why = "Scrolling text with no colour, for screen readers and dumb terminals"
            toggle = partial(self._toggle_plain, terminal)
            items.append(Binding("P", "Plain mode", toggle, why, _on_or_off(is_plain)))
        for key, name, why in (
            ("A", "animation", "Tumbling dice and the big moments"),
            ("B", "bell", "Rings for your turn, for a win and for warnings"),
        ):
            is_on = getattr(call.player.options, name)
            change = partial(call.set_options, **{name: not is_on})
            items.append(Binding(key, name.capitalize(), change, why, _on_or_off(is_on)))
        if call.accounts:
            items.append(Binding("W", "Password", self._change_password, "Change your password"))
            items.append(self.link("K", "SSH keys", "/options/keys", "Log in with a key"))
        if call.session_id:
            why = "This browser will ask for your password again"
            items.append(Binding("X", "Sign out", self._sign_out, why, is_costly=True))
        return [item._replace(menu="options") for item in items]

    def on_close(self) -> None:
        if self._trial_ends and self.call.terminal:
            self._undo_trial(self.call.terminal)

    def next_change(self) -> float | None:
        return self._trial_ends and self._trial_ends - time.monotonic()

    def catch_up(self, broadcast: Broadcast | None) -> bool:
        if self.call.terminal:
            self._undo_trial(self.call.terminal)
        return True

    async def on_display_switched(self) -> None:
        self._trial_ends = None
        await super().on_display_switched()

    def _charset(self, terminal: Terminal) -> Charset | None:
        return terminal.preference.charset if self._trial_ends else self.call.chosen_charset

    async def _next_charset(self, terminal: Terminal) -> None:
        charset, was_shown = next_among(CHARSETS, self._charset(terminal)), terminal.display.charset
        if not self._trial_ends:
            self._before_trial = terminal.preference
        terminal.prefer(terminal.preference._replace(charset=charset, is_remembered=False))
        if not self._trial_ends and terminal.display.charset is was_shown:
            await self._keep_charset(terminal)  # The caller has been reading it all along.
            return
        self._trial_ends = time.monotonic() + TRIAL_SECONDS
        self.notice = f"Does the art look right? Press Y within {TRIAL_SECONDS} seconds to keep it."

    async def _keep_charset(self, terminal: Terminal) -> None:
        self._trial_ends = None
        await self.call.choose_charset(terminal.preference.charset)

    def _undo_trial(self, terminal: Terminal) -> None:
        self._trial_ends, self.notice = None, "The character set is back as it was."
        terminal.prefer(self._before_trial)

    async def _toggle_plain(self, terminal: Terminal) -> None:
        is_plain = not terminal.display.is_plain
        await self.call.set_options(plain=is_plain)
        terminal.prefer(terminal.preference._replace(is_plain=is_plain))
        if terminal.display.is_too_small:
            width, height = SMALLEST_FULL_SCREEN
            self.notice = f"The full screen needs a window of at least {width} by {height}."

    async def _sign_out(self) -> None:
        if self.call.session_id and await self.confirm("Sign out of this browser?"):
            await self.store.write(sessions.end, self.call.session_id)

    async def _change_password(self) -> None:
        call = self.call
        assert call.accounts
        if old := await ask_password(self, "Present password:"):
            await call.accounts.verify(call.player, old, call.line.address)
            if new := await choose_password(self):
                await call.accounts.change_password(call.player, new, call.session_id)
                self.notice = "Your password is changed."


class KeysMenu(Screen):
    title = "SSH keys"

    async def load(self) -> None:
        self._keys = await self.store.read(ssh_keys.of_player, self.me)

    def view(self) -> Nodes:
        return [Title(self.title), Pair([Menu("keys")], [Art("sysop")])]

    def bindings(self) -> Sequence[Binding]:
        removals = (
            Binding(str(at), "Remove", partial(self._remove, key), "", key.comment, "keys")
            for at, key in enumerate(self._keys, 1)
        )
        why = "Then ssh lets you in with no password"
        return [Binding("A", "Add a key", self._add, why, menu="keys"), *removals, self.back()]

    async def _add(self) -> None:
        if line := await self.ask(Field("Paste a public key:", ssh_keys.LONGEST_LINE)):
            await self.store.write(ssh_keys.add, self.me, ssh_keys.parse(line))
            await self.load()
            self.notice = "The key is added."

    async def _remove(self, key: PublicKey) -> None:
        if await self.confirm(f"Remove {key.comment}?"):
            await self.store.write(ssh_keys.remove, self.me, key)
            await self.load()
            self.cursor.lit = 0
