"""The public high-score page, and its data."""

import json
from html import escape

from door.scores import jackpot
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
<link rel="stylesheet" href="scores.css">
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


def as_html(tx: Transaction, query: dict[str, str]) -> str:
    sheets = [sheet for game in tx.games for sheet in reports.gather(tx, game, most=ROWS).sheets()]
    tables, board = "\n".join(map(_table, sheets)), escape(tx.settings.board_name)
    return _PAGE.format(jackpot=jackpot.pot(tx), board=board, tables=tables)


def as_json(tx: Transaction, query: dict[str, str]) -> str:
    """The first game's report, with each other game's tables under its name."""
    first, *others = (reports.as_data(reports.gather(tx, game, most=ROWS)) for game in tx.games)
    for other in others:
        first[str(other["game"])] = {
            key: rows for key, rows in other.items() if isinstance(rows, list)
        }
    return json.dumps(first)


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
