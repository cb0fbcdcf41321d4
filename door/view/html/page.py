"""Frames as HTML, and the difference between one and the next.

Each kind of node has a macro of its own name in templates/nodes.html. Everything that goes into a
template is escaped, and loses any character that would not show.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from door.text import printable
from door.view import nodes
from door.view.art import FONT_CHARACTERS, Gallery
from door.view.frame import Banner, Frame, Listed
from door.view.html import pictures
from door.view.text import Role, Text, as_text

Splice = str | tuple[int, int]
"""A new line; or the first of some old ones, and how many."""

CHART_WIDTH, CHART_HEIGHT = 300, 120
_BACK = "Q"


def _without_controls(given: object) -> object:
    return printable(given) if isinstance(given, str) and not isinstance(given, Markup) else given


@lru_cache(maxsize=4096)
def _text(text: Text | str) -> Markup:
    def marked(run: str, role: Role) -> str:
        tag, safe = "bdi" if role is Role.NAME else "span", escape(printable(run))
        return safe if role is Role.PLAIN else f'<{tag} class="{role}">{safe}</{tag}>'

    return Markup("".join(marked(*run) for run in as_text(text)))


def _plotted(chart: nodes.Chart) -> list[tuple[float, float]]:
    step, span = CHART_WIDTH / max(1, len(chart.points) - 1), chart.high - chart.low
    return [
        (round(at * step, 1), round(CHART_HEIGHT * (chart.high - point) / span, 1))
        for at, point in enumerate(chart.points)
    ]


def _block_letters(gallery: Gallery, title: str) -> Markup | None:
    if set(title.upper()) <= {" ", *FONT_CHARACTERS}:
        return pictures.as_svg(gallery.heading(title), is_inline=True)
    return None


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("door.view.html"),
        autoescape=True,
        auto_reload=False,
        finalize=_without_controls,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"text": _text, "formatted": format, "plotted": _plotted}
    templates.globals |= {"art": pictures.window, "block_letters": _block_letters, "draw": _draw}
    return templates


@cache
def _macros(template: str) -> Any:
    return _templates().get_template(template).module


def _draw(shown: nodes.Nodes, scene: "Scene") -> Markup:
    macros = _macros("nodes.html")
    return Markup("".join([getattr(macros, type(node).__name__)(node, scene) for node in shown]))


class Scene:
    """A frame, with its bindings sorted into their places on a page.

    A page that is not live has no call behind it, so it offers only what has an address.
    """

    def __init__(self, frame: Frame, gallery: Gallery, *, is_live: bool = True) -> None:
        self.frame, self.gallery, self.is_live = frame, gallery, is_live
        self.has_dialog = bool(frame.panel or frame.question or frame.field)
        bindings = [one for one in frame.bindings if is_live or one.address]
        self.keys = [key for one in bindings if not one.is_numbered for key in (one.key, *one.also)]
        self.items = [one for one in bindings if one.menu and not one.is_for_keyboards]
        offered = [
            one
            for one in bindings
            if one.listed is Listed.ALWAYS and not (one.menu or one.is_for_keyboards)
        ]
        self.offered = offered
        self.back = next((one for one in offered if one.key == _BACK), None)
        self.others = [one for one in offered if not one.is_main and one is not self.back]
        # Each keeps its place when another comes or goes, so a tap never lands on the wrong one.
        self.main = [one if one in offered else None for one in bindings if one.is_main]

    def html(self) -> Markup:
        return Markup(_macros("screen.html").screen(self))

    def spoken(self) -> str:
        """What a screen reader should say unasked."""
        frame = self.frame
        said = (*_latest_in_words(frame.nodes), frame.announcement, frame.notice, _aloud(frame.tip))
        return printable(" ".join(one for one in said if one))


def _aloud(text: Text) -> str:
    return "".join(run for run, role in text if role is not Role.KEY)


def _latest_in_words(shown: nodes.Nodes) -> Iterator[str]:
    for node in shown:
        match node:
            case nodes.Happenings([*_, (_, text)]):
                yield f"{_aloud(text).rstrip('.')}."
            case nodes.Talk([*_, remark], is_whole=False):
                yield f"{remark.speaker} said: {remark.words}"
            case nodes.Board(below=inside):
                yield from _latest_in_words(inside)
            case nodes.GameTable(inside=inside):
                yield from _latest_in_words(inside)
                yield f"{node.turn}. {_aloud(node.status) if node.is_status_own else ''}"


@lru_cache(maxsize=8)
def banner(news: Banner) -> Markup:
    """Made once, for all the callers of a process."""
    return Markup(_macros("screen.html").banner(news))


def document(template: str, **context: object) -> str:
    return _templates().get_template(template).render(context)


def difference(old: Sequence[str], new: Sequence[str]) -> list[Splice]:
    """The new lines, with each run that the page already has given by its place among the old."""
    places = {line: at for at, line in reversed(list(enumerate(old)))}
    splices: list[Splice] = []
    following = len(old)
    for line in new:
        last = splices[-1] if splices else ""
        if isinstance(last, tuple) and following < len(old) and old[following] == line:
            splices[-1] = (last[0], last[1] + 1)
        elif line in places:
            following = places[line]
            splices.append((following, 1))
        else:
            splices.append(line)
        following += 1
    return splices
