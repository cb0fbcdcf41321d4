"""The bulletins: what goes in each, and writing them where the sysop wants them."""

import logging
from pathlib import Path

from door import files
from door.screens import fame
from door.screens.gallery import Gallery
from door.store import jackpot, records, seasons
from door.store.transaction import Transaction
from door.sysop import reports
from door.sysop.posters import Poster
from door.sysop.reports import Report

# So that a bulletin fits on one screen.
ROWS = {"groan": 14, "zilch": 5, "fame": 5}

log = logging.getLogger(__name__)


def scores_poster(report: Report, board_name: str) -> Poster:
    return Poster(report.game, report.sheets(), report.jackpot, board_name)


def gather(tx: Transaction) -> dict[str, Poster]:
    """Each bulletin that is turned on, by its path."""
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
    posters = {
        settings.groan_bulletin: scores_poster(groan, settings.board_name),
        settings.zilch_bulletin: scores_poster(zilch, settings.board_name),
        settings.fame_bulletin: Poster(fame.TITLE, sheets, jackpot.pot(tx), settings.board_name),
    }
    return {path: poster for path, poster in posters.items() if path}


def write(posters: dict[str, Poster], data_dir: Path, art: Gallery) -> None:
    for name, poster in posters.items():
        stem = data_dir / Path(name).expanduser()
        if stem.suffix.lower() in (".ans", ".asc"):
            stem = stem.with_suffix("")
        try:
            files.make_directory(stem.parent)
            files.replace(Path(f"{stem}.ans"), poster.as_ansi(art), files.PUBLIC)
            files.replace(Path(f"{stem}.asc"), poster.as_ascii(), files.PUBLIC)
        except OSError as error:
            log.error("Cannot write the bulletin %s: %s", stem, error.strerror)
