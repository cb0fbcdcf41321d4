"""The public high-score page, and its data."""

import json
from html import escape

from door.scores import events, jackpot
from door.store.transaction import Transaction
from door.sysop import reports
from door.ui.kit.sheet import Column, Sheet
from door.ui.kit.theme import strong, value

ROWS = 25
_CLASSES = {strong: "name", value: "value"}
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Groan &amp; Zilch: high scores</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="door.css">
<script defer src="scores.js"></script>
</head>
<body class="scores">
<h1>Groan &amp; Zilch</h1>
<p class="pot">Jackpot <span id="jackpot">{jackpot}</span></p>
<p>{board} <a href="./">Play now</a></p>
{tables}
</body>
</html>
"""


def as_html(tx: Transaction) -> str:
    found = [reports.gather(tx, name, most=ROWS) for name in reports.names(tx)]
    sheets = [sheet for report in found for sheet in report.sheets] + reports.event_sheets(tx, ROWS)
    tables, board = "\n".join(map(_table, sheets)), escape(tx.settings.board_name)
    return _PAGE.format(jackpot=jackpot.pot(tx), board=board, tables=tables)


def as_json(tx: Transaction) -> str:
    """The first game's report, with each other report's tables under its name."""
    first, *others = (reports.gather(tx, name, most=ROWS) for name in reports.names(tx))
    data = reports.as_data(first) | {str(other.fields["game"]): other.lists for other in others}
    data["events"] = [reports.event_data(tx, event, ROWS) for event in events.to_come(tx)]
    return json.dumps(data)


def _table(sheet: Sheet) -> str:
    heading = f"<h2>{escape(sheet.subtitle)}</h2>"
    if not sheet.rows:
        return f"{heading}<p>{escape(sheet.if_empty)}</p>"
    rows = [[_cell("th", column, column.title) for column in sheet.columns]] + [
        [_cell("td", column, shown) for column, shown in zip(sheet.columns, row, strict=True)]
        for row in sheet.rows
    ]
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f"{heading}<table>{body}</table>"


def _cell(tag: str, column: Column, shown: object) -> str:
    classes = f"{_CLASSES.get(column.role, '')} {'number' * column.is_number}".strip()
    return f'<{tag} class="{classes}">{escape(str(shown))}</{tag}>'
