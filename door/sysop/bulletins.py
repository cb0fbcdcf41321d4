"""The bulletins: what goes in each, and writing them where the sysop wants them."""

import logging
import os
from itertools import zip_longest
from pathlib import Path

from door import files
from door.scores import fame, jackpot, news, seasons
from door.store.transaction import Transaction
from door.sysop import reports
from door.sysop.posters import Poster
from door.sysop.reports import ScoreReport
from door.term.cells import words
from door.text import wrap
from door.ui import news_words
from door.ui.kit.gallery import Gallery
from door.ui.kit.sheet import Column, Sheet
from door.ui.score_sheets import HALL_OF_FAME, champions_sheet, wins_sheet

# So that a bulletin fits on one screen.
ROWS_OF_ONE_TABLE, ROWS_OF_TWO = 14, 5
_NEWS_COLUMNS = (Column("Day", 10), Column("", 60))

log = logging.getLogger(__name__)


def scores_poster(report: ScoreReport, board_name: str) -> Poster:
    return Poster(report.title, report.sheets, report.jackpot, board_name)


def fitted_report(
    tx: Transaction, name: str, season: str = "current", most: int = 0, day: str = ""
) -> ScoreReport:
    """With no `most`, as many rows as a bulletin has room for."""
    report = reports.gather(tx, name, season, most or ROWS_OF_TWO, day)
    is_roomy = not most and len(report.sheets) == 1
    return reports.gather(tx, name, season, ROWS_OF_ONE_TABLE, day) if is_roomy else report


def gather(tx: Transaction) -> dict[tuple[str, str], Poster]:
    """By name, and where the sysop wants it."""
    settings = tx.settings
    board, pot, posters = settings.board_name, jackpot.pot(tx), {}
    for name in reports.names(tx):
        game = tx.games.get(name)
        path = game.setting(settings, "bulletin") if game else settings.daily_bulletin
        posters[name, path] = scores_poster(fitted_report(tx, name), board)
    honours = [
        champions_sheet(fame.titles(tx, 2 * ROWS_OF_TWO)[:ROWS_OF_TWO]),
        wins_sheet(fame.biggest_wins(tx, ROWS_OF_TWO), seasons.zone_of(settings)),
    ]
    return posters | {
        ("fame", settings.fame_bulletin): Poster(HALL_OF_FAME, honours, pot, board),
        ("news", settings.news_bulletin): Poster("News", [_news_sheet(tx)], pot, board),
    }


def _news_sheet(tx: Transaction) -> Sheet:
    rows: list[tuple[str, str]] = []
    for day in news.latest_days(tx, ROWS_OF_TWO):
        texts = [news_words.headline(item, tx.games) for item in day.items]
        lines = [
            line
            for text in (*texts, news_words.callers(day.callers[:5], day.calls))
            if text
            for line in wrap(words(text), _NEWS_COLUMNS[1].width)
        ]
        rows += zip_longest([day.day], lines, fillvalue="")
    subtitle = news.message(tx) or "What has happened here"
    return Sheet("News", subtitle, _NEWS_COLUMNS, rows[:ROWS_OF_ONE_TABLE], "Nothing yet.")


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
