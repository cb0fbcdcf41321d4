"""Asking for a password, at sign-up and when it is changed."""

from door.errors import Refusal
from door.players import accounts
from door.ui.kit.field import Field
from door.ui.screen import Screen


async def ask_password(screen: Screen, prompt: str, purpose: str = "current-password") -> str:
    """Nothing, if the caller backs out. Enter alone does not: the password may be on its way."""
    while (typed := await screen.ask(_password_field(prompt, purpose))) == "":
        screen.notice = f"Type the password, or {way_back(screen)} to go back."
    return "" if typed is None or typed.upper() == "Q" else typed


def way_back(screen: Screen) -> str:
    """Some line-by-line clients cannot send Esc, and no password is as short as Q."""
    if not screen.call.line.has_keyboard:
        return "tap Back"
    return "enter Q" if screen.call.terminal.display.is_plain else "press Esc"


def _password_field(prompt: str, purpose: str) -> Field:
    # Room for one too many, so that a long one is refused and not silently cut short.
    return Field(
        prompt, accounts.LONGEST_PASSWORD + 1, is_secret=True, warns=False, purpose=purpose
    )


async def choose_password(screen: Screen) -> str:
    """A new password, typed twice; nothing if the caller backs out."""
    while password := await ask_password(screen, "Choose a password:", "new-password"):
        try:
            accounts.checked_password(password)
        except Refusal as refusal:
            screen.notice = str(refusal)
            continue
        repeated = await ask_password(screen, "Repeat password:", "new-password")
        if not repeated:
            break
        if repeated == password:
            return password
        screen.notice = "The two did not match. Try again."
    return ""
