"""A game's high scores, in the forms that programs read."""

import csv
import io
import json
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from door.core.plugin import Ladder, Plugin, RankedBy
from door.scores import jackpot, league, seasons, standings
from door.scores.standings import ScoreTable, Standing
from door.store.transaction import Transaction
from door.ui.kit.sheet import Sheet
from door.ui.score_sheets import boards_sheet, score_sheet

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@")


class ScoreReport(NamedTuple):
    game: Plugin
    jackpot: int
    season: str
    season_title: str
    tables: dict[Ladder, list[Standing]]
    boards: list[league.BoardStanding]
    zone: tzinfo | None

    def sheets(self) -> list[Sheet]:
        boards = [boards_sheet(self.game, self.season_title, self.boards)] if self.boards else []
        return [
            score_sheet(self.game, ladder, self.season_title, rows, self.zone)
            for ladder, rows in self.tables.items()
        ] + boards


def gather(tx: Transaction, name: str, season_name: str = "current", most: int = -1) -> ScoreReport:
    game = tx.games[name]
    season, title = seasons.named_with_title(tx, season_name)
    return ScoreReport(
        game,
        jackpot.pot(tx),
        "all" if season == seasons.ALL_TIME else title.removeprefix("season "),
        title,
        {
            ladder: standings.page(tx, ScoreTable(ladder.name, season), 0, most)
            for ladder in game.ladders
        },
        league.ranking(tx, season)[: most if most > 0 else None] if game.has_league else [],
        seasons.zone_of(tx.settings),
    )


def as_data(report: ScoreReport) -> dict[str, object]:
    data: dict[str, object] = {
        "game": report.game.name,
        "season": report.season,
        "jackpot": report.jackpot,
    }
    for ladder, rows in report.tables.items():
        name = "against_computers" if ladder.ranked_by is RankedBy.WINS else "scores"
        data[name] = [_record(ladder, row) for row in rows]
    if report.game.has_league:
        data["boards"] = [board._asdict() for board in report.boards]
    return data


def as_json(report: ScoreReport) -> str:
    return json.dumps(as_data(report), indent=2) + "\n"


def as_csv(report: ScoreReport) -> str:
    fields = ["rank", "name", "score", "games", "coached", "date"]
    if report.game.ladders[0].ranked_by is not RankedBy.BEST_GAME:
        fields += ["wins", "best_turn", "against"]
    out = io.StringIO()
    writer = csv.DictWriter(out, fields, extrasaction="ignore")
    writer.writeheader()
    for ladder, rows in report.tables.items():
        against = "computers" if ladder.ranked_by is RankedBy.WINS else "people"
        for row in rows:
            name = f"'{row.name}" if row.name.startswith(FORMULA_STARTS) else row.name
            writer.writerow(_record(ladder, row) | {"name": name, "against": against})
    return out.getvalue()


def as_text(report: ScoreReport) -> str:
    lines = [line for sheet in report.sheets() for line in ("", *sheet.widened().as_text()[1:])]
    return "\n".join([f"Jackpot {report.jackpot}", *lines, ""])


def timestamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _record(ladder: Ladder, row: Standing) -> dict[str, object]:
    record: dict[str, object] = {
        "rank": row.rank,
        "name": row.name,
        "score": row.score,
        "games": row.games,
        "coached": bool(row.coached),
        "date": timestamp(row.scored_at),
    }
    if ladder.ranked_by is not RankedBy.BEST_GAME:
        record |= {"wins": row.wins, "best_turn": row.best_turn}
    if ladder.ranked_by is RankedBy.RATING:
        record["rating"] = row.score
    return record
