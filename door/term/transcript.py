"""The plain view: scrolling text with no escape codes, for dumb terminals and screen readers.

A screen says everything that is true now. The transcript prints the lines that it did not say
last time, and then the prompt.
"""

from collections.abc import Hashable

from door.term.ansi import NEWLINE
from door.term.cells import COLUMNS
from door.text import is_simple, printable, wrap


class Page:
    def __init__(self, columns: int = COLUMNS) -> None:
        self.columns = columns  # A longer line is wrapped.
        self.lines: list[tuple[str, Hashable]] = []
        self.news: set[tuple[str, Hashable]] = set()
        self.prompt = ""

    def report(self, line: str, occasion: Hashable) -> None:
        """Say something that has happened, and so is not said again on a change of screen."""
        self.say(line, occasion)
        self.news.add(self.lines[-1])

    def say(self, line: str, occasion: Hashable = None) -> None:
        """The same words are printed again only for a new occasion."""
        self.lines.append((line, occasion))


class Transcript:
    def __init__(self) -> None:
        self._said: set[tuple[str, Hashable]] = set()
        self._news: set[tuple[str, Hashable]] = set()
        self._prompt = ""

    def new_screen(self) -> str:
        self._said = self._news
        ending, self._prompt = NEWLINE if self._prompt else "", ""
        return ending + NEWLINE

    def write(self, page: Page, *, echoes: bool = True) -> str:
        """Without `echoes`, typing at the prompt is left for the client to show."""
        columns = page.columns
        fresh = [line for line, occasion in page.lines if (line, occasion) not in self._said]
        self._said, self._news = set(page.lines), page.news
        old, new = wrap(self._prompt, columns), wrap(printable(page.prompt), columns)
        was, self._prompt = self._prompt, printable(page.prompt)
        if not (fresh or echoes) and was and self._prompt.startswith(was):
            self._prompt = was
            return ""
        if not fresh and old[:-1] == new[:-1]:
            if new[-1].startswith(old[-1]):
                return new[-1][len(old[-1]) :]
            erased = old[-1][len(new[-1]) :]
            if self._prompt and old[-1].startswith(new[-1]) and is_simple(erased):
                return "\b \b" * len(erased)
        lines = [part for line in fresh for part in wrap(printable(line), columns)]
        return (NEWLINE if was else "") + NEWLINE.join([*lines, *new])
