"""Audits the stored record: when asked, and either side of each of the sysop's changes."""

import re
from contextlib import contextmanager

from tests.faults import auditors
from tests.faults.auditors.books import Books
from tests.simulation.upkeep_audit import UpkeepAudit

PERSON = re.compile(r"[a-z]+\d{3}")  # How every name of one person's begins.


class Registrar:
    def __init__(self, machine, db, **terms):
        self._machine, self._db, self._terms = machine, db, terms
        self._forgotten = set()

    def audit(self):
        return self._judge(self._read())

    @contextmanager
    def witnessing(self, change, *details):
        """Around the commit of that change, which is a method of `UpkeepAudit`."""
        before = self.audit()
        yield
        clocks = self._machine.clocks
        if change == "merge":
            clocks.muddled_until = max(clocks.muddled_until, clocks.calendar())
        after = self._read()
        audit = UpkeepAudit(before, after)
        getattr(audit, change)(*details)
        for problem in audit.problems:
            self._machine.object(problem)
        self._machine.figures.update([f"sysop's {change}s"])
        self._machine.figures += audit.figures
        self._forgotten |= _people(before) - _people(after)
        self._judge(after)

    def _read(self):
        return Books(self._db, muddled_until=self._machine.clocks.muddled_until, **self._terms)

    def _judge(self, books):
        for problem in (*auditors.audit(books), *self._traces(books)):
            self._machine.object(problem)
        return books

    def _traces(self, books):
        """In any column of any table. One who has called again since is no longer forgotten."""
        self._forgotten -= _people(books)
        for statement in self._db.iterdump() if self._forgotten else ():
            for person in sorted(one for one in self._forgotten if one in statement.lower()):
                yield f"Traces: {person} was forgotten, and is in {statement}"


def _people(books):
    rows = [one for one in books.players.values() if not one.is_gone or one.merged_into]
    return {PERSON.match(one.login)[0] for one in rows}
