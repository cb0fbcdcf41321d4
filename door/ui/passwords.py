"""Asking for a password, at sign-up and when it is changed."""

from door.errors import Refusal
from door.players import accounts
from door.ui.kit.field import Field
from door.ui.screen import Screen


def password_field(prompt: str, purpose: str = "current-password") -> Field:
    # Room for one too many, so that a long one is refused and not silently cut short.
    return Field(
        prompt, accounts.LONGEST_PASSWORD + 1, is_secret=True, warns=False, purpose=purpose
    )


async def choose_password(screen: Screen) -> str:
    """A new password, typed twice; nothing if the caller backs out."""
    while password := await screen.ask(password_field("Choose a password:", "new-password")):
        try:
            accounts.checked_password(password)
        except Refusal as refusal:
            screen.notice = str(refusal)
            continue
        repeated = await screen.ask(password_field("Repeat password:", "new-password"))
        if repeated is None:
            break
        if repeated == password:
            return password
        screen.notice = "The two did not match. Try again."
    return ""
