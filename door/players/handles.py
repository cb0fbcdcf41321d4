"""Which handles a new account may have: none that could be taken for somebody else's."""

import re
import unicodedata
from functools import lru_cache

from door.errors import Refusal
from door.players import labels
from door.plugin import Games
from door.reasons import Reason
from door.store.transaction import Transaction
from door.text import folded, tidy, width

COLUMNS = 20
LONGEST = 3 * COLUMNS  # In characters, as marks take up no column.
# The words that the door itself puts where a name goes.
_RESERVED = ("Sysop", "The Sysop", "Co-Sysop", "Coach", "Anybody", "Somebody", "You")
_LABEL_FORMS = {
    r"\(.*\)$": Reason.HANDLE_ENDS_IN_BRACKETS,
    r"# ?[0-9lo]+$": Reason.HANDLE_ENDS_IN_A_NUMBER,
    r"^\[[^\]]{1,8}\].": Reason.HANDLE_HAS_A_TAG,
}
# These draw nothing, though Unicode does not call them spaces.
_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0, 0x1D159), " ")


def checked(typed: str) -> str:
    handle = tidy(typed)
    if not any(char.isalnum() for char in handle):
        raise Refusal(Reason.HANDLE_IS_BLANK)
    if width(handle) > COLUMNS or len(handle) > LONGEST:
        raise Refusal(Reason.HANDLE_IS_LONG, most=COLUMNS)
    return handle


def require_honest(tx: Transaction, handle: str) -> None:
    """Refuse a handle that could be taken for a label, a reserved word or another player's name.

    The exact name of a BBS's caller is allowed, as the account then gets a label of its own.
    """
    looks = skeleton(checked(handle.translate(_BLANKS)))
    for form, reason in _LABEL_FORMS.items():
        if re.search(form, looks):
            raise Refusal(reason)
    if _letters(looks) in _reserved(tx.games):
        raise Refusal(Reason.HANDLE_IS_RESERVED)
    # Worked out only now, so that no door has to load Unicode's tables.
    for row_id, name in tx.rows("SELECT id, name FROM players WHERE skeleton IS NULL"):
        tx.run("UPDATE players SET skeleton = ? WHERE id = ?", skeleton(name), row_id)
    is_lookalike = tx.row("SELECT 1 FROM players WHERE skeleton = ?", looks)
    if is_lookalike and not labels.answering_to(tx, handle):
        raise Refusal(Reason.HANDLE_IS_A_LOOKALIKE)


def skeleton(name: str) -> str:
    """Names that look alike have the same one. See Unicode's Technical Standard 39.

    A capital I looks like a small l, and case does not count, so i and l come out the same.
    """
    shapes = _prototypes(unicodedata.normalize("NFKC", name))
    return tidy(_prototypes(folded(shapes)).casefold().replace("i", "l").translate(_BLANKS))


def _prototypes(text: str) -> str:
    return "".join(map(_prototype, unicodedata.normalize("NFD", text)))


@lru_cache(maxsize=4096)
def _prototype(char: str) -> str:
    """The library does not say which lookalike is the prototype: it is the one with most links."""
    family = [char, *_lookalikes(char)]
    return max(family, key=lambda one: (len(one), len(_lookalikes(one)), one.isascii(), one))


def _lookalikes(text: str) -> list[str]:
    from confusable_homoglyphs.confusables import is_confusable

    found = is_confusable(text) if len(text) == 1 else None
    return [tidy(one["c"]) for one in found[0]["homoglyphs"]] if found else []


def _reserved(games: Games) -> set[str]:
    computers = [one.name for game in games.values() for one in game.rules.computers.values()]
    names = (*_RESERVED, *computers, *(name.removeprefix("The ") for name in computers))
    return {_letters(skeleton(name)) for name in names}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
