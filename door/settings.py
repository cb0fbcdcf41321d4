"""What a sysop may decide, and reading it from dicedoor.toml. data/dicedoor.toml explains each."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, NamedTuple

from door import files
from door.errors import DoorError
from door.text import tidy, without_colours

FILE_NAME = "dicedoor.toml"
LARGEST_FILE_BYTES = 64 * 1024


class Setting(NamedTuple):
    default: object
    allowed: range | None = None
    # For a value with rules of its own. It is given the whole file too, and raises `ValueError`.
    check: Callable[[Any, Mapping[str, Any]], None] | None = None


class Settings(NamedTuple):
    board_name: str = ""
    signup: bool = True
    sysop_level: int = 255
    idle_seconds: int = 600
    coach: bool = True
    jackpot_seed: int = 100
    daily: bool = True
    wall: bool = True
    notes: bool = True
    notify_command: tuple[str, ...] = ()
    seasons: str = "monthly"
    time_zone: str = ""
    fame_bulletin: str = "bulletins/fame"
    daily_bulletin: str = "bulletins/daily"
    cup_bulletin: str = "bulletins/cup"
    news_bulletin: str = "bulletins/news"
    host: str = "127.0.0.1"
    port: int = 2323
    web_port: int = 0
    ssh_port: int = 0
    ssh_old_ciphers: bool = False
    rlogin_port: int = 0
    web_host: str = ""
    web_origins: tuple[str, ...] = ()
    web_proxies: tuple[str, ...] = ()
    proxy_protocol_from: tuple[str, ...] = ()
    max_connections: int = 8000
    max_connections_per_address: int = 10
    connections_per_minute: int = 300
    signups_per_hour: int = 5
    login_seconds: int = 120
    trusted_addresses: tuple[str, ...] = ("127.0.0.1", "::1")
    of_games: Mapping[str, Any] = {}  # Only those that the file gives. See `Plugin.setting`.

    def in_force(self, of_games: Mapping[str, Setting]) -> dict[str, Any]:
        """Every key that the file may hold, with its value."""
        own = {key: getattr(self, key) for key in _OWN}
        return own | {key: self.of_games.get(key, one.default) for key, one in of_games.items()}


class SettingsFile(NamedTuple):
    right: dict[str, Any]
    mistakes: dict[str, str]  # By key, each in words.
    written: dict[str, Any]  # Everything, right or wrong.


_PORTS = range(65536)
_RANGES = {
    "sysop_level": range(1, 65536),
    "idle_seconds": range(2, 86_401),
    "jackpot_seed": range(1_000_001),
    "port": _PORTS,
    "web_port": _PORTS,
    "ssh_port": _PORTS,
    "rlogin_port": _PORTS,
    "max_connections": range(1, 100_001),
    "max_connections_per_address": range(1, 100_001),
    "connections_per_minute": range(1, 100_001),
    "signups_per_hour": range(1, 100_001),
    "login_seconds": range(1, 3601),
}
_OWN = {
    key: Setting(default, _RANGES.get(key))
    for key, default in Settings._field_defaults.items()
    if key != "of_games"
}
_SEASONS = ("monthly", "never")
_LONGEST_BOARD_NAME = 40
_BACKSLASHES = r"Put a path with backslashes in single quotes: 'C:\sbbs\text'."


def read(path: Path) -> bytes | None:
    """Returns None if there is no such file."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise DoorError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error


def parse(path: Path, data: bytes, of_games: Mapping[str, Setting]) -> SettingsFile:
    """Raises only if it is not TOML at all."""
    try:
        entries = _entries(data)
    except ValueError as error:
        raise DoorError(f"{path}: {error}") from error
    known, found = {**_OWN, **of_games}, SettingsFile({}, {}, entries)
    for key, written in entries.items():
        try:
            found.right[key] = _checked(key, written, known, entries)
        except ValueError as error:
            found.mistakes[key] = f"{path}: {error}"
    return found


def of(given: Mapping[str, Any]) -> Settings:
    """Make the settings from values that have been checked already."""
    own = {key: value for key, value in given.items() if key in _OWN}
    return Settings(**own, of_games={key: given[key] for key in given if key not in own})


def as_toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {as_toml(one)}" for key, one in value.items())
        return "{" + ", ".join(pairs) + "}"
    return json.dumps(value, ensure_ascii=False)


def _entries(data: bytes) -> dict[str, Any]:
    import tomllib  # Here, so that a door with no settings file starts sooner.

    if len(data) > LARGEST_FILE_BYTES:
        raise ValueError(f"it is over {LARGEST_FILE_BYTES // 1024} KB. Is it the right file?")
    try:
        text = data.decode("utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text. Save it again with UTF-8 encoding.") from None
    except RecursionError:
        raise ValueError("it has too many brackets. Is it the right file?") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explain_syntax_error(text, str(error))) from None


def _explain_syntax_error(text: str, complaint: str) -> str:
    place = re.search(r"line (\d+), column (\d+)", complaint)
    lines = text.replace("\r\n", "\n").split("\n")
    line = lines[int(place[1]) - 1] if place else lines[-1]
    culprit = line[int(place[2]) - 1 :][:1] if place else ""
    if complaint.startswith(("Cannot overwrite", "Cannot declare")):
        remedy = "That is in the file twice. Remove one of the two."
    elif culprit == "\r":
        remedy = "Save it again with Unix or Windows line endings."
    elif culprit and not (" " <= culprit <= "~" or culprit.isalnum() or culprit == "\t"):
        remedy = _retype(culprit)
    elif "\\" in line:
        remedy = _BACKSLASHES
    else:
        remedy = 'Each line must be key = 12, key = true or key = "text".'
    shown = "".join(c if c.isprintable() or c == "\t" else f"<U+{ord(c):04X}>" for c in line)
    return f"{complaint}, in: {tidy(shown)[:60]}. {remedy}"


def _retype(char: str) -> str:
    """Advice for an odd character, such as one pasted from a web page or a word processor."""
    name = unicodedata.name(char, "control character").lower()
    return f"It has U+{ord(char):04X} ({name}). Type that line again, in a plain text editor."


def _checked(
    key: str, given: object, known: Mapping[str, Setting], entries: Mapping[str, Any]
) -> Any:
    if key not in known:
        raise ValueError(_unknown(key, given, known))
    if check := known[key].check:
        check(given, entries)
        return given
    if key == "board_name" and isinstance(given, str):
        given = tidy(without_colours(given))
    if wanted := _unmet(key, given, known[key]):
        unseen = [char for char in given if not char.isprintable()] if type(given) is str else []
        hint = ""
        if unseen:
            hint = _BACKSLASHES if unseen[0].isascii() else _retype(unseen[0])
        raise ValueError(f"{key} must be {wanted}, not {given!r}. {hint}".strip())
    return tuple(given) if isinstance(given, list) else given


def _unknown(key: str, given: object, known: Mapping[str, Setting]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(key.lower(), known, n=1)
    if isinstance(given, dict) and not (near and isinstance(known[near[0]].default, dict)):
        return f"[{tidy(key)}] is not a section that this file has. Remove that line."
    if near:
        return f"there is no setting {key!r}. Did you mean {near[0]}?"
    return f"there is no setting {key!r}. To list them all, remove it and run: dicedoor config"


def _unmet(key: str, given: object, setting: Setting) -> str:
    """What the value should have been, or nothing if it will do."""
    default, allowed, _ = setting
    if allowed:
        is_allowed = type(given) is int and given in allowed
        return "" if is_allowed else f"a whole number from {allowed[0]} to {allowed[-1]}, unquoted"
    if isinstance(default, bool):
        return "" if isinstance(given, bool) else "true or false, unquoted"
    if isinstance(default, tuple):
        if key == "notify_command":
            is_right = isinstance(given, list) and all(_is_argument(item) for item in given)
            wanted = 'a list of a program and its arguments, such as ["python3", "tell.py"]'
            return "" if is_right else wanted
        if key == "web_origins":
            is_right = isinstance(given, list) and all(_is_origin(item) for item in given)
            return "" if is_right else 'a list such as ["https://dice.example.org"]'
        is_right = isinstance(given, list) and all(_is_subnet(item) for item in given)
        return "" if is_right else 'a list of addresses or subnets, such as ["::1", "10.1.0.0/16"]'
    if not isinstance(given, str) or not given.isprintable():
        return "one line of text in quotes"
    if key == "seasons" and given not in _SEASONS:
        return '"monthly" or "never"'
    if key == "board_name" and len(given) > _LONGEST_BOARD_NAME:
        return f"{_LONGEST_BOARD_NAME} characters at most"
    if key == "time_zone" and given and not _is_time_zone(given):
        return 'a zone name such as "Europe/London"'
    return ""


def _is_argument(item: object) -> bool:
    return isinstance(item, str) and item != "" and item.isprintable()


def _is_origin(item: object) -> bool:
    return isinstance(item, str) and bool(re.fullmatch(r"https?://[^/\sA-Z]+/?", item))


def _is_subnet(item: object) -> bool:
    """Host bits are refused, as in 10.1.2.3/8, since either half may be the mistake."""
    try:
        return isinstance(item, str) and bool(ip_network(item))
    except ValueError:
        return False


def _is_time_zone(name: str) -> bool:
    from zoneinfo import ZoneInfo

    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


# Keeping the board as it was when dicedoor.toml has a mistake in it, or is missing. A door is a
# new process for each call, so the values that were last in force are kept in a file.


LAST_GOOD_NAME = "dicedoor.last-good.toml"

_BLANK = b"\xef\xbb\xbf \t\r\n"  # With a byte order mark.


class InForce(NamedTuple):
    settings: Settings
    warning: str = ""  # For the sysop alone: the mistake, and what stands in for it.


def look(data_dir: Path, of_games: Mapping[str, Setting]) -> InForce:
    """Changes nothing. Raises if the file cannot be read and nothing can stand in for it."""
    given, warning = _choose(data_dir, of_games)
    return InForce(of(given), warning)


def load(data_dir: Path, of_games: Mapping[str, Setting]) -> InForce:
    """Like `look`, and also saves the values, to stand in if the file is later wrong."""
    given, warning = _choose(data_dir, of_games)
    lines = (f"{key} = {as_toml(value)}\n" for key, value in given.items())
    copy, data = data_dir / LAST_GOOD_NAME, "".join(lines).encode()
    with suppress(DoorError):  # A full disk is reported elsewhere.
        kept = read(copy)
        has_file = (data_dir / FILE_NAME).exists()
        if data != kept and has_file:
            files.write(copy, data, files.PUBLIC)
    return InForce(of(given), warning)


def _choose(data_dir: Path, of_games: Mapping[str, Setting]) -> tuple[dict[str, Any], str]:
    path, copy = data_dir / FILE_NAME, data_dir / LAST_GOOD_NAME
    try:
        data = read(path) or b""
        found = parse(path, data, of_games) if data.strip(_BLANK) else None
    except DoorError as error:
        if (kept := _kept(copy, of_games)) is None:
            raise
        return kept, f"{error} Until that is put right, the last good settings are used."
    if found and not found.mistakes:
        return found.right, ""
    kept = last_good = _kept(copy, of_games) or {}
    if found is None:
        warning = (
            f"{path} is missing or empty, so the last good settings are used. "
            f"To go back to the defaults, delete {copy} too."
        )
        return kept, warning if kept else ""
    # An unknown key may be a misspelling of any that the file lacks.
    if found.mistakes.keys() <= Settings().in_force(of_games).keys():
        kept = {key: kept[key] for key in found.mistakes if key in kept}
    meanwhile = "its last good value" if kept else "its default"
    mistake = next(iter(found.mistakes.values()))
    for key in found.mistakes.keys() & of_games.keys():
        if isinstance(of_games[key].default, dict) and isinstance(found.written[key], dict):
            kept[key] = _sound_sections(of_games[key], found.written[key], kept.get(key, {}))
            meanwhile = "its other sections, and the last good form of that one if it had any"
    given = _consistent(kept | found.right, last_good, of_games)
    return given, f"{mistake} Until that is put right, that setting keeps {meanwhile}."


def _consistent(
    given: dict[str, Any], last_good: dict[str, Any], of_games: Mapping[str, Setting]
) -> dict[str, Any]:
    """A setting that names a section which was left out keeps its own last good value."""
    sound = {key: value for key, value in given.items() if key not in of_games}
    for key in given.keys() & of_games.keys():
        for candidate in (last_good.get(key), given[key]):
            with suppress(ValueError):
                sound[key] = _checked(key, candidate, of_games, given)
    return {key: sound[key] for key in given if key in sound}


def _sound_sections(
    setting: Setting, written: dict[str, Any], kept: dict[str, Any]
) -> dict[str, Any]:
    """A mistake in one section of a setting leaves the others in force."""
    assert setting.check
    sound: dict[str, Any] = {}
    for name, section in written.items():
        for candidate in (kept.get(name), section):  # What is written wins, if it is right.
            with suppress(ValueError):
                setting.check(sound | {name: candidate}, {})
                sound[name] = candidate
    return sound


def _kept(copy: Path, of_games: Mapping[str, Setting]) -> dict[str, Any] | None:
    with suppress(DoorError):
        if (data := read(copy)) is not None:
            return parse(copy, data, of_games).right if data else {}
    return None
