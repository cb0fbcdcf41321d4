"""Hotkeys on keyboards that are not typing Latin letters: a key acts as the one in its place."""

import unicodedata

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# In the same order. A dot is a key that types some ASCII sign, which must stay what it is.
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "йцукенгшщзфівапролдячсмить",  # Ukrainian
    ".ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "..קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
)
_LATIN = {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _QWERTY, strict=True)
    if letter != "."
}


def hotkey(key: str) -> str:
    """The key as screens take it outside a text field: Latin, and in upper case."""
    if len(key) != 1:
        return key
    if not key.isascii():
        if key.isdecimal():
            return str(unicodedata.decimal(key))
        is_full_width = unicodedata.east_asian_width(key) == "F"
        key = unicodedata.normalize("NFKC", key) if is_full_width else _LATIN.get(key.lower(), key)
    return key.upper()
