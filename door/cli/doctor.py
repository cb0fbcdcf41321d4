"""`dicedoor doctor`: find why a door will not start, before a caller does."""

import json
import shutil
import subprocess
import textwrap
from argparse import Namespace

from door.cli import wiring
from door.sysop import checkup
from door.sysop.checkup import Diagnosis, Health
from door.system import launching, other_users, owners
from door.text import printable

LABELS = {Health.OK: "ok", Health.WARNING: "WARNING", Health.FAILED: "FAILED"}
VERDICTS = {
    Health.OK: "A door starts as {user}.",
    Health.WARNING: "A door starts as {user}, but see the warnings.",
    Health.FAILED: "A door will not start as {user}. Put that right, and run this again.",
}


async def run(args: Namespace) -> int:
    found = await diagnose(args)
    worst = max((one.health for one in found), key=list(Health).index)
    if args.json:
        print(json.dumps([one._asdict() for one in found], indent=2))
    else:
        print(*map(described, found), sep="\n")
        print(f"\n{VERDICTS[worst].format(user=args.user or owners.current_user())}")
        if not args.user:
            print(how_to_try_as_the_bbs(args))
    return int(worst is Health.FAILED)


async def diagnose(args: Namespace) -> list[Diagnosis]:
    if args.user in (None, owners.current_user()):
        return await checkup.examine(wiring.data_dir(args), args.games, is_bbs_user=bool(args.user))
    return _ask_as(args.user, [*_command(args), f"--user={args.user}", "--json"])


def described(one: Diagnosis) -> str:
    """A command to copy is never broken across lines."""
    margin = f"{LABELS[one.health]:<9}{one.subject:<16}"
    words, colon, command = printable(one.words).partition(" run: ")
    lines = textwrap.wrap(
        words + colon,
        max(40, shutil.get_terminal_size().columns - len(margin) - 1),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return margin + f"\n{' ' * len(margin)}".join(filter(None, [*lines, command]))


def how_to_try_as_the_bbs(args: Namespace) -> str:
    return other_users.HOW_TO_TRY.format(doctor=launching.join(_command(args)))


def _command(args: Namespace) -> list[str]:
    return [*launching.program(), "doctor", "--data-dir", str(wiring.data_dir(args))]


def _ask_as(user: str, command: list[str]) -> list[Diagnosis]:
    """That this installation runs at all as that user is the first check."""
    becoming = other_users.becoming(user)
    try:
        ran = subprocess.run(
            command, capture_output=True, cwd="/", env=launching.HOSTS_ENVIRONMENT, **becoming
        )
        return [
            Diagnosis(one["subject"], Health(one["health"]), one["words"])
            for one in json.loads(ran.stdout)
        ]
    except OSError as error:
        symptom = str(error)
    except ValueError:
        symptom = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    cause = checkup.closed_to(user) or f"It does not run as {user}: {symptom}."
    return [Diagnosis("Python", Health.FAILED, f"{cause} {checkup.REINSTALL}")]
