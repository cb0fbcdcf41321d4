"""The bulletins: what goes in each, and writing them where the sysop wants them."""

import logging
import os
from pathlib import Path

from door import files
from door.core.plugin import Plugin
from door.scores import jackpot, records, seasons
from door.store.transaction import Transaction
from door.sysop import reports
from door.sysop.posters import Poster
from door.sysop.reports import ScoreReport
from door.ui import fame
from door.ui.kit.gallery import Gallery

# So that a bulletin fits on one screen.
ROWS_OF_ONE_TABLE, ROWS_OF_TWO = 14, 5

log = logging.getLogger(__name__)


def scores_poster(report: ScoreReport, board_name: str) -> Poster:
    return Poster(report.game.title, report.sheets(), report.jackpot, board_name)


def rows_for(game: Plugin, *, has_boards: bool = False) -> int:
    return ROWS_OF_ONE_TABLE if len(game.ladders) == 1 and not has_boards else ROWS_OF_TWO


def gather(tx: Transaction) -> dict[tuple[str, str], Poster]:
    """By name, and where the sysop wants it."""
    settings = tx.settings
    posters = {}
    for game in tx.games.values():
        report = reports.gather(tx, game.name, most=rows_for(game))
        if report.boards:
            report = reports.gather(tx, game.name, most=rows_for(game, has_boards=True))
        poster = scores_poster(report, settings.board_name)
        posters[game.name, game.setting(settings, "bulletin")] = poster
    hall = records.fame(tx, ROWS_OF_TWO)
    champions = fame.champions_sheet(hall)
    sheets = [
        champions._replace(rows=champions.rows[:ROWS_OF_TWO]),
        fame.wins_sheet(hall, seasons.zone_of(settings)),
    ]
    poster = Poster(fame.TITLE, sheets, jackpot.pot(tx), settings.board_name)
    return posters | {("fame", settings.fame_bulletin): poster}


def write(posters: dict[tuple[str, str], Poster], data_dir: Path, art: Gallery) -> list[str]:
    """Returns what went wrong, which is also logged."""
    troubles = []
    for (name, wanted), poster in posters.items():
        if wanted:
            stem = stem_of(name, wanted, data_dir)
            try:
                _write_pair(stem, poster, art)
            except OSError as error:
                troubles.append(f"Cannot write the bulletin {stem}: {error.strerror}")
                log.error("%s", troubles[-1])
    return troubles


def stem_of(name: str, wanted: str, data_dir: Path) -> Path:
    """Where a bulletin goes, but for its .ans or .asc."""
    path = data_dir / os.path.expanduser(wanted)
    if wanted.endswith(("/", os.sep)) or os.path.isdir(path):
        return path / name
    return path.with_suffix("") if path.suffix.lower() in (".ans", ".asc") else path


def _write_pair(stem: Path, poster: Poster, art: Gallery) -> None:
    files.make_directory(stem.parent)
    files.replace(Path(f"{stem}.ans"), poster.as_ansi(art), files.PUBLIC)
    files.replace(Path(f"{stem}.asc"), poster.as_ascii(), files.PUBLIC)
