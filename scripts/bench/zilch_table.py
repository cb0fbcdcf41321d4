"""Ordinary play at one Zilch table, and when each of its moves reached each of its screens."""

import math
import re
from collections.abc import Iterable, Iterator

from door.matches import lobby, seating, storage
from door.matches.match import Match, Phase
from door.rules.zilch.state import ZilchEvent
from door.store.transaction import Transaction
from scripts.bench import labels, recording
from scripts.bench.callers import Caller, Callers
from scripts.bench.site import Site
from tests.support import ordinary_play

GAME = "zilch"
BACK_TO_THE_TABLE, ROLL = b"zr", b"r"

Party = dict[int, Caller]
"""By player id."""


def start_games(tx: Transaction, parties: Iterable[Iterable[int]]) -> list[Match]:
    matches = []
    for host, *guests in parties:
        match = lobby.open_table(tx, GAME, host)
        for guest in guests:
            match = lobby.join(tx, match.id, guest)
        matches.append(seating.begin(tx, match))
    return matches


class BenchTable:
    """Acts as one, by pressing keys on the line of whoever has the dice."""

    def __init__(self, site: Site, match_id: int, party: Party) -> None:
        self.presses: list[float] = []
        self._site = site
        self._id = match_id
        self._party = party
        self._matches: list[Match] = []  # Before each press.

    @property
    def is_over(self) -> bool:
        return self._site.read(storage.load, self._id).phase is Phase.OVER

    @property
    def has_moved(self) -> bool:
        """Since the last `next_key`."""
        return self._load().log != self._matches[-1].log

    @property
    def actor(self) -> Caller:
        """Who had the dice at the last `next_key`."""
        match = self._matches[-1]
        return self._party[match.seats[match.state.current].player_id]

    def next_key(self) -> bytes:
        self._matches.append(self._load())
        return ordinary_play.key_for(ordinary_play.at_zilch(self._matches[-1].state)).encode()

    def press(self, keys: bytes) -> None:
        self.actor.press(keys)
        self.presses.append(self.actor.presses[-1])

    def waits(self) -> Iterator[tuple[float, float]]:
        """When each key was pressed, and how long until the last screen told of its outcome."""
        screens = [list(_tellings(caller)) for caller in self._party.values()]
        outcomes = [*self._matches[1:], self._load()]
        for pressed, before, after in zip(self.presses, self._matches, outcomes, strict=True):
            if after.state == before.state:  # Not even committed by the time of the next key.
                yield pressed, math.inf
            else:
                yield (
                    pressed,
                    max(_shown_at(after, screen, pressed) for screen in screens) - pressed,
                )

    def _load(self) -> Match:
        match = self._site.read(storage.load, self._id)
        if match.phase is not Phase.PLAYING:
            raise SystemExit("A game of Zilch ended during the load. Give fewer --seconds.")
        return match


def seat(site: Site, callers: Callers, parties: list[Party]) -> list[BenchTable]:
    """From the main menu."""
    matches = site.write(start_games, parties)
    everybody = [caller for party in parties for caller in party.values()]
    for caller in everybody:
        caller.press(BACK_TO_THE_TABLE)
    callers.wait_to_see(labels.ZILCH, everybody)
    return [BenchTable(site, one.id, party) for one, party in zip(matches, parties, strict=True)]


def _tellings(caller: Caller) -> Iterator[tuple[float, str]]:
    """The screen's words, each time that it told of a move."""
    told: list[str] = []
    for at, screen, _ in recording.playback(caller):
        before, told = told, labels.zilch_moves(screen)
        if told != before:
            yield at, screen.words


def _shown_at(match: Match, tellings: list[tuple[float, str]], since: float) -> float:
    phrases = [re.compile(rf"{re.escape(phrase)}\b") for phrase in _phrases(match)]
    showings = (
        at for at, words in tellings if at >= since and all(one.search(words) for one in phrases)
    )
    return next(showings, math.inf)


def _phrases(match: Match) -> Iterator[str]:
    """The last roll or bank, and the turn's total."""
    report = match.recent[-1]
    name, (kind, _, points, dice) = match.name_in(report), report.event
    if not dice:
        yield f"{name} banked {points}"
    else:
        has_kept = points and kind in (ZilchEvent.ROLLED, ZilchEvent.HOT_DICE)
        kept = f" kept {points} and" if has_kept else ""
        yield f"{name}{kept} rolled {' '.join(map(str, dice))}"
    if match.state.turn.dice:
        yield f"Turn total {match.state.turn_total}"
