"""The plain view: scrolling text with no escape codes, for dumb terminals and screen readers.

A screen says everything that is true now. The transcript prints the lines that it did not say
last time, and then the prompt.
"""

from collections.abc import Hashable

from door.term.ansi import NEWLINE
from door.term.cells import Text, words
from door.text import printable, width, wrap


class Page:
    def __init__(self) -> None:
        self.lines: list[tuple[str, Hashable]] = []
        self.news: set[tuple[str, Hashable]] = set()
        self.prompt = ""

    def report(self, line: Text, occasion: Hashable) -> None:
        """Say something that has happened, and so is not said again on a change of screen."""
        self.say(line, occasion)
        self.news.add(self.lines[-1])

    def say(self, line: str | Text, occasion: Hashable = None) -> None:
        """The same words are printed again only for a new occasion."""
        self.lines.append((line if isinstance(line, str) else words(line), occasion))


class Transcript:
    def __init__(self) -> None:
        self._said: set[tuple[str, Hashable]] = set()
        self._news: set[tuple[str, Hashable]] = set()
        self._prompt = ""

    def new_screen(self) -> str:
        self._said = self._news
        ending, self._prompt = NEWLINE if self._prompt else "", ""
        return ending + NEWLINE

    def write(self, page: Page, columns: int) -> str:
        fresh = [line for line, occasion in page.lines if (line, occasion) not in self._said]
        self._said, self._news = set(page.lines), page.news
        old, new = wrap(self._prompt, columns), wrap(printable(page.prompt), columns)
        had_prompt, self._prompt = bool(self._prompt), printable(page.prompt)
        if not fresh and old[:-1] == new[:-1]:
            if new[-1].startswith(old[-1]):
                return new[-1][len(old[-1]) :]
            if self._prompt and old[-1].startswith(new[-1]):
                return "\b \b" * width(old[-1][len(new[-1]) :])
        lines = [part for line in fresh for part in wrap(printable(line), columns)]
        return NEWLINE * had_prompt + NEWLINE.join([*lines, *new])
