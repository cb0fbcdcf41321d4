"""`dicedoor setup`: a host's steps, with this installation's real paths; printed, or written."""

import json
import re
import stat
import sys
from argparse import Namespace
from pathlib import Path
from string import Template
from textwrap import dedent, indent

from door import files, settings
from door.errors import DoorError
from door.plugin import settings_of
from door.sysop import bulletins, doctor, flags, wiring
from door.sysop.doctor import Health
from door.sysop.flags import Parser
from door.sysop.hosts import HOSTS, Host, Instruction, Launch
from door.system import launching

# Mystic 1.10 takes this for a switch of its own, and deletes it.
_MYSTIC_SWITCH = re.compile("/(?=dos)", re.IGNORECASE)


def _setup_flags(command: Parser) -> None:
    command.add_argument("host", type=str.lower, choices=HOSTS)
    command.add_argument(
        "--write",
        type=Path,
        metavar="BBS_DIR",
        help="write the files into the BBS's directory, and print only what is left to do",
    )
    flags.bbs_user(command)


@flags.given_by(_setup_flags)
async def run(args: Namespace) -> None:
    host, home = HOSTS[args.host], args.write and args.write.absolute()
    if home:
        _require_its_directory(host, home)
    troubles = [one for one in await doctor.diagnose(args) if one.health is not Health.OK]
    commands = _Commands(args.host, wiring.data_dir(args), home)
    values = {
        **_bulletin_paths(args),
        "door": commands.entry("door", host.door),
        "logon": commands.entry("logon", host.logon),
        "program": commands.program,
        "home": home or f"/path/to/{args.host}",
    }
    told = [*commands.written, *(_take(step, host, values, home) for step in host.steps)]
    told += commands.warnings[:1]
    if not args.user:
        told.append(doctor.how_to_try_as_the_bbs(args))
    print(*told, sep="\n\n", flush=True)
    if troubles:
        print("", *map(doctor.described, troubles), sep="\n", file=sys.stderr)


def _require_its_directory(host: Host, home: Path) -> None:
    for folder in (Path(step.file).parts[0] for step in host.steps if step.file):
        if not (home / folder).is_dir():
            raise DoorError(f"{home} is not {host.title}'s directory: it has no {folder} folder.")


def _bulletin_paths(args: Namespace) -> dict[str, str]:
    """Where they are, or would be if one that is off were turned on."""
    data_dir, declared = wiring.data_dir(args), settings_of(args.games)
    try:
        in_force = settings.look(data_dir, declared).settings.in_force(declared)
    except DoorError:  # Which is among the troubles.
        in_force = {}
    wanted = {name: in_force.get(f"{name}_bulletin") for name in ("news", "daily", "fame")}
    return {
        name: bulletins.stem_of(name, path or "bulletins/", data_dir).as_posix()
        for name, path in wanted.items()
    }


def _take(step: Instruction, host: Host, values: dict[str, object], home: Path | None) -> str:
    """Returns what the sysop is told of it."""
    words, text = (Template(dedent(part)).substitute(values) for part in (step.words, step.text))
    if not step.file:
        return f"{words}\n\n{indent(text, '    ')}" if text else words
    if home and not step.comment:
        return f"{words} {_save(home / step.file, text)}"
    if home and (home / step.file).is_file():
        return f"{words} {_add_to(home / step.file, text, step.comment)}"
    how = "Add this to" if step.comment else "Save this as"
    option = "" if home else ", or run this again with --write BBS_DIR"
    return f"{words}\n{how} {step.file} in {host.title}'s directory{option}.\n\n{text}"


def _save(path: Path, text: str) -> str:
    """One that differs is kept beside it, as the sysop may have edited it."""
    data, kept = f"{text}\n".encode(), path.with_name(f"{path.name}.old")
    try:
        files.make_directory(path.parent)
        is_replaced = path.exists() and path.read_bytes() != data
        if is_replaced:
            files.write(kept, path.read_bytes(), files.PUBLIC)
    except OSError as error:
        raise files.unwritable(path, error) from error
    files.write(path, data, files.PUBLIC)
    return f"Wrote {path}" + (f", and kept the old one as {kept.name}." if is_replaced else ".")


def _add_to(path: Path, text: str, comment: str) -> str:
    """Between two comments, so that doing it again replaces it. The rest is left byte for byte."""
    begin, end = (f"{comment} {word} of dicedoor's entry".encode() for word in ("Start", "End"))
    try:
        before, _, rest = (whole := path.read_bytes()).partition(begin)
        mode = stat.S_IMODE(path.stat().st_mode)
    except OSError as error:
        raise files.unwritable(path, error) from error
    if rest and end not in rest:
        raise DoorError(f"{path} has lost its line {end.decode()!r}. Put that back, and try again.")
    newline = b"\r\n" if b"\r\n" in whole else b"\n"
    ours = newline.join([begin, *text.encode().splitlines(), end])
    around = (before, rest.partition(end)[2]) if rest else (before + newline, newline)
    files.write(path.resolve(), ours.join(around), mode)
    return f"Added it to {path}."


class _Commands:
    """In the form that a host takes. If it cannot take one as it is, a script is written."""

    def __init__(self, name: str, data_dir: Path, home: Path | None) -> None:
        self._name, self._host, self._data_dir, self._home = name, HOSTS[name], data_dir, home
        self.written: list[str] = []
        self.warnings: list[str] = []

    @property
    def program(self) -> str:
        if self._host.launch is Launch.ARGUMENT_LIST:
            return json.dumps(launching.program()[0])
        return launching.join(launching.program())

    def entry(self, command: str, last: str) -> str:
        words = [*launching.program(), command, "--data-dir", str(self._data_dir)]
        if self._host.launch is Launch.ARGUMENT_LIST:
            return json.dumps([*words[1:], *last.split()])
        if self._host.launch is Launch.SCRIPT:
            dropfile = Template(self._host.dropfile).substitute(node=launching.FIRST_ARGUMENT)
            stem = self._name if command == "door" else f"{self._name}-{command}"
            given = f'"{Path(self._home or "", dropfile)}"'
            return str(self._script(stem, [*words, *last.split()], given)).replace(
                "\\", "\\\\"
            )  # For TOML.
        return self._one_line(command, words, last)

    def _one_line(self, stem: str, words: list[str], last: str) -> str:
        command, longest = launching.join(words), self._host.longest
        is_mangled = self._name == "mystic" and _MYSTIC_SWITCH.search(command)
        if is_mangled or len(f"{command} {last}") > longest or not launching.is_understood(command):
            command = launching.command_for(self._script(stem, words, launching.ALL_ARGUMENTS))
        if self._name == "mystic":
            command = _MYSTIC_SWITCH.sub('/""', command)  # Its shell drops the quotes.
        if "%" in command or len(f"{command} {last}") > longest:
            self.warnings.append(
                f"WARNING: this BBS takes {longest} characters at most there, and no % in a path."
                " Move the scripts to a short, plain path, and give that in the entries."
            )
        return f"{command} {last}"

    def _script(self, stem: str, words: list[str], last: str) -> Path:
        path = self._data_dir / f"{stem}{launching.SCRIPT_SUFFIX}"
        try:
            files.write(path, launching.script(words, last), 0o755)
        except UnicodeError:
            raise DoorError(
                f"Cannot write {path}: a batch file cannot spell these paths. Use plainer ones."
            ) from None
        self.written.append(f"Wrote {path}, which runs: {launching.join(words)} {last}")
        return path
