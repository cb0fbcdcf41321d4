"""High scores, in the forms that programs read."""

import csv
import io
import json
from datetime import UTC, datetime
from typing import NamedTuple

from door.plugin import Ladder, RankedBy
from door.scores import calendar, contests, jackpot, league, repeats, standings
from door.scores.contests import Contest
from door.scores.standings import CUP_LADDER, DAILY_LADDER, ScoreTable, Standing
from door.screens.score_sheets import boards_sheet, day_sheet, score_sheet
from door.store.transaction import Transaction
from door.view.cells import sheets
from door.view.nodes import Sheet

DAILY, CUP = DAILY_LADDER.name, CUP_LADDER.name
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@")
_AGAINST = {"scores": "people", "against_computers": "computers"}

Records = list[dict[str, object]]


class ScoreReport(NamedTuple):
    title: str
    jackpot: int
    sheets: list[Sheet]
    fields: dict[str, object]
    lists: dict[str, Records]


def names(tx: Transaction) -> list[str]:
    """The names of the reports that this board publishes."""
    return [*tx.games, DAILY, CUP] if tx.settings.daily else [*tx.games, CUP]


def gather(
    tx: Transaction, name: str, season_name: str = "current", most: int = -1, day: str = ""
) -> ScoreReport:
    season, title = contests.season_named(tx, season_name)
    game = tx.games.get(name)
    ladders = game.ladders if game else (standings.every_ladder(tx.games)[name],)
    report = ScoreReport((game or ladders[0]).title, jackpot.pot(tx), [], {}, {})
    shown = "all" if season == standings.ALL_TIME else title.removeprefix("season ")
    report.fields.update(game=name, season=shown, jackpot=report.jackpot)
    if name == DAILY:
        _add_day(tx, report, day or contests.daily_date(tx), most)
    zone = calendar.zone_of(tx.settings)
    for ladder in ladders:
        page = standings.page(tx, ScoreTable(ladder.name, season), 0, most)
        rows = standings.ranked(ladder, page)
        report.sheets.append(score_sheet(report.title, ladder, title, rows, zone))
        key = "against_computers" if ladder.ranked_by is RankedBy.WINS else "scores"
        records = [_record(ladder, row) for row in rows]
        report.lists["season_scores" if name == DAILY else key] = records
    if game and game.has_league:
        boards = league.ranking(tx, season)[: most if most > 0 else None]
        if boards:
            report.sheets.append(boards_sheet(game, title, boards))
        report.lists["boards"] = [board._asdict() for board in boards]
    return report


def event_data(tx: Transaction, event: Contest, most: int = -1) -> dict[str, object]:
    return {
        "id": event.id,
        "name": event.name,
        "game": event.game,
        "starts": timestamp(event.begins_at),
        "ends": timestamp(event.ends_at),
        "entrants": contests.entrants(tx, event.id),
        "repeats": repeats.of(tx, event) or None,
        "scores": _contest_records(event, standings.page(tx, event.table, 0, most)),
    }


def as_data(report: ScoreReport) -> dict[str, object]:
    return {**report.fields, **report.lists}


def as_json(report: ScoreReport) -> str:
    return json.dumps(as_data(report), indent=2) + "\n"


def as_csv(report: ScoreReport) -> str:
    fields = ["rank", "name", "score", "games", "coached", "date"]
    if "against_computers" in report.lists:
        fields += ["wins", "best_turn", "against"]
    fields += {DAILY: ["par", "margin"], CUP: ["wins"]}.get(str(report.fields["game"]), [])
    out = io.StringIO()
    writer = csv.DictWriter(out, fields, extrasaction="ignore")
    writer.writeheader()
    for key, against in _AGAINST.items():
        for record in report.lists.get(key, ()):
            name = str(record["name"])
            name = f"'{name}" if name.startswith(FORMULA_STARTS) else name
            writer.writerow(record | {"name": name, "against": against})
    return out.getvalue()


def as_text(report: ScoreReport) -> str:
    lines = [line for sheet in report.sheets for line in ("", *sheets.as_text(sheet))]
    return "\n".join([f"Jackpot {report.jackpot}", *lines, ""])


def timestamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _add_day(tx: Transaction, report: ScoreReport, day: str, most: int) -> None:
    contest = contests.day(tx, day)
    rows = standings.page(tx, contest.table, 0, most) if contest else []
    report.fields["day"] = day
    if contest and contest.is_over(tx.now) and rows:
        report.fields["par"] = standings.average_par(tx, contest.table)
    report.lists["scores"] = _contest_records(contest, rows) if contest else []
    report.sheets.append(day_sheet(day, rows))


def _contest_records(contest: Contest, rows: list[Standing]) -> Records:
    return [
        _record(standings.OWN_LADDER, row)
        | ({"par": row.par, "margin": row.margin} if contest.has_par else {})
        for row in rows
    ]


def _record(ladder: Ladder, row: Standing) -> dict[str, object]:
    record: dict[str, object] = {
        "rank": row.rank,
        "name": row.name,
        "score": row.score,
        "games": row.games,
        "coached": bool(row.coached),
        "date": timestamp(row.scored_at),
    }
    if ladder.ranked_by in (RankedBy.RATING, RankedBy.WINS):
        record |= {"wins": row.wins, "best_turn": row.best_turn}
    if ladder.ranked_by is RankedBy.RATING:
        record |= {"rating": row.score, "provisional": bool(row.is_provisional)}
    if ladder.ranked_by is RankedBy.WINS:
        record["master_wins"] = row.master_wins
    if ladder is CUP_LADDER:
        record["wins"] = row.wins
    return record
