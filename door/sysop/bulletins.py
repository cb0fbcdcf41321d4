"""The bulletins: what goes in each, drawing them in the game's own look, and writing them out."""

import logging
import os
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from door import files
from door.matches import talk
from door.scores import calendar, honours, jackpot, news, reporting
from door.screens import stories, talking
from door.screens.score_sheets import HALL_OF_FAME, champions_sheet, wins_sheet
from door.store.transaction import Transaction
from door.sysop import score_reports
from door.sysop.score_reports import ScoreReport
from door.term import ansi
from door.term.cells import COLUMNS, Canvas, Runs, columns, flatten, words
from door.term.charsets import Charset
from door.text import clip, defused, printable, wrap
from door.view import text
from door.view.art import Gallery, pieces
from door.view.cells.palette import amber, faint, label, marked
from door.view.cells.sheets import Ruled
from door.view.nodes import Column, Sheet

# So that a bulletin fits on one screen.
ROWS_OF_ONE_TABLE, ROWS_OF_TWO = 14, 5
WALL_LINES_A_DAY = 4
_NEWS_COLUMNS = (Column("Day", 10), Column("", 60))

log = logging.getLogger(__name__)


class Poster(NamedTuple):
    title: str
    sheets: Sequence[Sheet]
    jackpot: int
    board_name: str

    def as_ansi(self, art: Gallery) -> bytes:
        canvas, body = Canvas(), self._body("─")
        heading = art.heading(self.title)
        canvas.put_centred(1, heading)
        pitch = pieces()["die"].width + 1
        for place in range((COLUMNS - heading.width - 8) // 2 // pitch):
            x, right = 3 + place * pitch, COLUMNS - 2 - (place + 1) * pitch
            canvas.put(x, 0, art.picture("die", place))
            canvas.put(right, 0, art.picture("die", 5 - place))
        for y, line in enumerate(body, 4):
            canvas.write_centred(y, line)
        pen = ansi.Pen()
        for row in flatten((0, 0, COLUMNS, 4 + len(body)), tuple(canvas.layers)):
            pen.write(ansi.without_trailing_blanks(row))
            pen.end_line()
        return _safe(str(pen))

    def as_ascii(self) -> bytes:
        lines = [label(" ".join(self.title.upper())), *self._body("-")]
        centred = (" " * ((COLUMNS - columns(line)) // 2) + words(line) for line in lines)
        return _safe(
            "".join(clip(printable(line), COLUMNS).rstrip() + ansi.NEWLINE for line in centred)
        )

    def _body(self, rule: str) -> list[Runs]:
        lines: list[Runs] = []
        for sheet in self.sheets:
            ruled = Ruled(sheet)
            table = [ruled.header(), faint(rule * columns(ruled.header())), *ruled.lines()]
            shown = table if sheet.rows else [label(sheet.if_empty)]
            lines += [label(sheet.subtitle), *shown, ()]
        credit = " at ".join(filter(None, ("Groan & Zilch", self.board_name)))
        jackpot = marked(f" Jackpot {self.jackpot} ")
        return [*lines, jackpot + amber(f"  {credit}")]


def _safe(drawn: str) -> bytes:
    return Charset.CP437.bytes_of(defused(drawn))


def scores_poster(report: ScoreReport, board_name: str) -> Poster:
    return Poster(report.title, report.sheets, report.jackpot, board_name)


def fitted_report(
    tx: Transaction, name: str, season: str = "current", most: int = 0, day: str = ""
) -> ScoreReport:
    """With no `most`, as many rows as a bulletin has room for."""
    report = score_reports.gather(tx, name, season, most or ROWS_OF_TWO, day)
    is_roomy = not most and len(report.sheets) == 1
    return score_reports.gather(tx, name, season, ROWS_OF_ONE_TABLE, day) if is_roomy else report


def gather(tx: Transaction) -> dict[tuple[str, str], Poster]:
    """Every bulletin, keyed by its name and the path that the settings give it."""
    settings = tx.settings
    board, pot = settings.board_name, jackpot.pot(tx)
    posters = {}
    for name in score_reports.names(tx):
        game = tx.games.get(name)
        path = game.setting(settings, "bulletin") if game else getattr(settings, f"{name}_bulletin")
        posters[name, path] = scores_poster(fitted_report(tx, name), board)
    fame = [
        champions_sheet(honours.titles(tx, 2 * ROWS_OF_TWO)[:ROWS_OF_TWO]),
        wins_sheet(honours.biggest_wins(tx, ROWS_OF_TWO), calendar.zone_of(settings)),
    ]
    return posters | {
        ("fame", settings.fame_bulletin): Poster(HALL_OF_FAME, fame, pot, board),
        ("news", settings.news_bulletin): Poster("News", [_news_sheet(tx)], pot, board),
    }


def _news_sheet(tx: Transaction) -> Sheet:
    width, wall = _NEWS_COLUMNS[1].size, talk.wall(tx)
    rows: list[tuple[str, str]] = []
    races = reporting.races(tx)
    if races and (stake := text.words(stories.at_stake(races[0]))):
        rows += zip_longest(["At stake"], wrap(stake, width), fillvalue="")
    for day in news.latest_days(tx, ROWS_OF_TWO):
        texts = stories.of_day(day, tx.games, tx.settings)
        lines = [line for one in texts for line in wrap(text.words(one), width)]
        remarks = talking.quoted(one for one in wall if one.day == day.day)[-WALL_LINES_A_DAY:]
        quotes = [
            f"> {line}"
            for one in remarks
            for line in wrap(f"{one.speaker}: {one.words}", width - 2)
        ]
        # On a busy day the stories give way, so that the wall is not crowded out.
        lines = [*lines[: max(2, ROWS_OF_ONE_TABLE - len(rows) - len(quotes))], *quotes]
        if called := stories.callers(day, 5):
            lines += wrap(text.words(called), width)
        if lines:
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
