"""The public high-score page, and its data."""

import json
import re
from html import escape
from urllib.parse import urlencode

from door.errors import Refusal
from door.players import players
from door.scores import events, jackpot, league, seasons
from door.store.transaction import Transaction
from door.sysop import public_tables, reports
from door.sysop.public_tables import PlayerTable, PublicTable
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value

ROWS = 25
MOST_FOUND = 10
LONGEST_SEARCH = 60
SEASONS_LISTED = 4
_CLASSES = {strong: "name", value: "value"}
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Groan &amp; Zilch: high scores</title>
<meta name="description" content="The Jackpot stands at {jackpot}.">
<meta property="og:title" content="Groan &amp; Zilch: high scores">
<meta property="og:description" content="The Jackpot stands at {jackpot}.">
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="scores.css">
<script defer src="scores.js"></script>
</head>
<body>
<header>
<h1>Groan &amp; Zilch</h1>
{board}
<p class="pot">Jackpot <span id="jackpot">{jackpot}</span></p>
<a class="play" href="./">Play now</a>
<form role="search" action="scores#tables">
<label for="name">Find a player</label>
<input id="name" name="name" type="search" value="{name}" maxlength="{longest}">
<input type="hidden" name="season" value="{season}">
<button>Find</button>
</form>
<nav aria-label="Seasons">{seasons}</nav>
<nav aria-label="Tables">{tables}</nav>
</header>
<main id="tables">{sections}</main>
</body>
</html>
"""


def as_html(tx: Transaction, query: dict[str, str]) -> str | None:
    """None for a season, a table or a page that there is not."""
    season, key = query.get("season", "current"), query.get("table", "")
    name, page = query.get("name", "").strip()[:LONGEST_SEARCH], query.get("page", "1")
    try:
        tables = list(public_tables.every(tx, seasons.named(tx, season)))
    except Refusal:
        return None
    chosen = [table for table in tables if key in ("", table.key)]
    if not chosen or not re.fullmatch(r"[1-9][0-9]{0,8}", page):
        return None
    if name:
        sections = _found(tx, chosen, name)
    else:
        sections = "".join(_paged(tx, table, season, int(page)) for table in chosen)
    earlier = [(one.name, one.name) for one in seasons.every(tx)[1:SEASONS_LISTED]]
    return _PAGE.format(
        jackpot=jackpot.pot(tx),
        board=f"<p>{escape(tx.settings.board_name)}</p>" * bool(tx.settings.board_name),
        name=escape(name),
        longest=LONGEST_SEARCH,
        season=escape(season),
        seasons="".join(
            _link(title, one == season, season=one, table=key, name=name)
            for one, title in [("current", "This season"), *earlier, ("all", "All time")]
        ),
        tables="".join(
            _link(title, one == key and not name, season=season, table=one)
            for one, title in [("", "Every table"), *((one.key, one.title) for one in tables)]
        ),
        sections=sections,
    )


def as_json(tx: Transaction, query: dict[str, str]) -> str:
    """The first game's report, with each other report's tables under its name."""
    first, *others = (reports.gather(tx, name, most=ROWS) for name in reports.names(tx))
    data = reports.as_data(first) | {str(other.fields["game"]): other.lists for other in others}
    data["events"] = [reports.event_data(tx, event, ROWS) for event in events.to_come(tx)]
    return json.dumps(data)


def _paged(tx: Transaction, table: PublicTable, season: str, page: int) -> str:
    sheet, total = table.page(tx, (page - 1) * ROWS, ROWS)
    last = max(1, -(-total // ROWS))
    if page > last:
        page, (sheet, _) = last, table.page(tx, (last - 1) * ROWS, ROWS)
    if last == 1:
        return _section(sheet)
    before, after = (
        _link(title, season=season, table=table.key, page=str(to)) if 1 <= to <= last else ""
        for title, to in (("Previous", page - 1), ("Next", page + 1))
    )
    return _section(sheet, f'<p class="pages">{before}Page {page} of {last}{after}</p>')


def _found(tx: Transaction, tables: list[PublicTable], name: str) -> str:
    spellings = [name, *(f"[{tag}]{name}" for tag in league.tags(tx))]
    ids = players.starting_with(tx, spellings, MOST_FOUND + 1)
    sheets = [
        table.of_players(tx, ids[:MOST_FOUND]) for table in tables if isinstance(table, PlayerTable)
    ]
    found = "".join(_section(sheet) for sheet in sheets if sheet.rows)
    if len(ids) > MOST_FOUND:
        return f"<p>Many names begin like that. Type more of it to see the others.</p>{found}"
    return found or f"<p>Nobody in these tables has a name that begins with “{escape(name)}”.</p>"


def _link(title: str, is_here: bool = False, /, **query: str) -> str:
    given = urlencode({key: text for key, text in query.items() if text not in ("", "current")})
    address = escape(f"scores?{given}".rstrip("?")) + "#tables" * ("page" in query)
    current = ' aria-current="true"' * is_here
    return f'<a href="{address}"{current}>{escape(title)}</a>'


def _section(sheet: Sheet, below: str = "") -> str:
    heading = f"<h2>{escape(sheet.subtitle)}</h2>"
    if not sheet.rows:
        return f"<section>{heading}<p>{escape(sheet.if_empty)}</p></section>"
    titles = [
        _cell("th" if column.title else "td", column, column.title) for column in sheet.columns
    ]
    rows = [titles] + [
        [_cell("td", column, shown) for column, shown in zip(sheet.columns, row, strict=True)]
        for row in sheet.rows
    ]
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f"<section>{heading}<table>{body}</table>{below}</section>"


def _cell(tag: str, column: Column, shown: object) -> str:
    classes = f"{_CLASSES.get(column.role, '')} {'number' * column.is_number}".strip()
    return f'<{tag} class="{classes}">{escape(str(shown))}</{tag}>'
