"""Sheets in the sysop's own terminal. Names go in as `Text`, never as markup."""

from rich import box
from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from door.text import printable
from door.view.cells.sheets import as_text
from door.view.nodes import Sheet
from door.view.text import Role

_STYLES = {Role.NAME: "bold", Role.STRONG: "bold", Role.VALUE: "bold bright_yellow"}


def table(sheet: Sheet) -> Group:
    made = Table(box=box.ROUNDED, border_style="yellow", header_style="yellow")
    used = [i for i, c in enumerate(sheet.columns) if c.title or any(row[i] for row in sheet.rows)]
    for column in (sheet.columns[index] for index in used):
        look = _STYLES.get(column.role)
        made.add_column(column.title, justify="right" if column.is_number else "left", style=look)
    for row in sheet.rows:
        made.add_row(*(Text(printable(str(row[index]))) for index in used))
    body = made if sheet.rows else Text(sheet.if_empty, "dim")
    return Group(Text(), Text(sheet.subtitle, "bold"), body)


def jackpot(pot: int, news: str = "") -> Text:
    return Text.assemble((f" Jackpot {pot} ", "black on bright_yellow"), "  ", printable(news))


def show(*sheets: Sheet) -> None:
    console = Console()
    if console.is_terminal:
        console.print(*map(table, sheets))
    else:
        print(*("\n".join(as_text(sheet)) for sheet in sheets), sep="\n\n")
