"""What is left of a forgotten player outside the database, which is the sysop's to delete."""

from collections.abc import Iterator
from pathlib import Path

from door import log
from door.store import database
from door.text import counted, folded


def left_of(names: list[str], data_dir: Path, *, is_scrubbed: bool) -> Iterator[str]:
    yield "Their name, talk, keys and addresses are gone. Old games show them as Somebody."
    yield "What remains:"
    if not is_scrubbed:
        yield "- Unused space in the database file, which was too busy or too full to be rewritten."
    for path in sorted(data_dir.glob(f"{log.FILE_NAME}*")):
        lines = map(folded, path.read_text("utf-8", "replace").splitlines())
        mentions = counted(sum(any(name in line for name in names) for line in lines), "line")
        yield f"- {mentions} of {path}, and any under an earlier name. Some may have an address."
    backups = data_dir / database.BACKUPS
    yield f"- {counted(len(list(backups.glob('*.db'))), 'backup')} in {backups}, and any elsewhere."
    yield "- Their name wherever somebody else typed it, in talk or in the message of the day."
