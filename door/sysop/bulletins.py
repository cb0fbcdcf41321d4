"""The bulletins: what goes in each, and writing them where the sysop wants them."""

import logging
import os
from pathlib import Path

from door import files
from door.scores import jackpot, records, seasons
from door.settings import Settings
from door.store.transaction import Transaction
from door.sysop import reports
from door.sysop.posters import Poster
from door.sysop.reports import Report
from door.ui import fame
from door.ui.kit.gallery import Gallery

# So that a bulletin fits on one screen.
ROWS = {"groan": 14, "zilch": 5, "fame": 5}

log = logging.getLogger(__name__)


def scores_poster(report: Report, board_name: str) -> Poster:
    return Poster(report.game, report.sheets(), report.jackpot, board_name)


def gather(tx: Transaction) -> dict[str, Poster]:
    settings = tx.settings
    groan, zilch = (reports.gather(tx, game, most=ROWS[game]) for game in ("groan", "zilch"))
    if groan.boards:
        groan = reports.gather(tx, "groan", most=ROWS["zilch"])  # Two tables, as Zilch's has.
    hall = records.fame(tx, ROWS["fame"])
    champions = fame.champions_sheet(hall)
    sheets = [
        champions._replace(rows=champions.rows[: ROWS["fame"]]),
        fame.wins_sheet(hall, seasons.zone_of(settings)),
    ]
    return {
        "groan": scores_poster(groan, settings.board_name),
        "zilch": scores_poster(zilch, settings.board_name),
        "fame": Poster(fame.TITLE, sheets, jackpot.pot(tx), settings.board_name),
    }


def write(
    posters: dict[str, Poster], settings: Settings, data_dir: Path, art: Gallery
) -> list[str]:
    """Returns what went wrong, which is also logged."""
    troubles = []
    for name, poster in posters.items():
        if wanted := getattr(settings, f"{name}_bulletin"):
            stem = data_dir / os.path.expanduser(wanted)
            try:
                is_directory = wanted.endswith("/") or stem.is_dir()
                _write_pair(stem / name if is_directory else stem, poster, art)
            except OSError as error:
                troubles.append(f"Cannot write the bulletin {stem}: {error.strerror}")
                log.error("%s", troubles[-1])
    return troubles


def _write_pair(stem: Path, poster: Poster, art: Gallery) -> None:
    if stem.suffix.lower() in (".ans", ".asc"):
        stem = stem.with_suffix("")
    files.make_directory(stem.parent)
    files.replace(Path(f"{stem}.ans"), poster.as_ansi(art), files.PUBLIC)
    files.replace(Path(f"{stem}.asc"), poster.as_ascii(), files.PUBLIC)
