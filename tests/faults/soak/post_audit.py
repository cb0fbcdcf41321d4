"""Holding the stored games by post to the rules, and to the diaries of those who played them.

A key that was sent as the line dropped may or may not have counted.
"""

import json
from typing import NamedTuple

from tests.faults.soak.post_replay import TURNS_A_VISIT, AgainstTheRules, Entry, Replay

CHALLENGE, ACCEPT = "P", "Y"


class Stored(NamedTuple):
    number: int
    names: list[str | None]  # The second is None until somebody accepts.
    log: str
    state: str
    is_over: bool
    results: list[tuple[str, int, int]]  # Name, score, and whether they won.


def stored_games(site):
    seats = (
        "SELECT iif(is_pending, NULL, label) FROM seats LEFT JOIN players ON id = player_id"
        " WHERE match_id = ? ORDER BY place"
    )
    results = (
        "SELECT label, score, has_won FROM results JOIN players ON players.id = player_id"
        " WHERE match_id = ?"
    )
    return [
        Stored(
            number, [name for (name,) in site.sql(seats, number)], *rest, site.sql(results, number)
        )
        for number, *rest in site.sql(
            "SELECT id, log, state, phase = 'over' FROM matches WHERE is_by_post ORDER BY id"
        )
    ]


class PostAudit:
    """`diaries` are by name. Each player has one game at a time."""

    def __init__(self, games, diaries):
        self.problems = []
        self.games = sum(game.is_over for game in games)
        self.visits = self.moves = self.moves_cut_off = self.moves_stored_unseen = 0
        self._stored = {name: [] for name in diaries}
        for game in games:
            self._check_game(game)
        for name, diary in diaries.items():
            self._check_diary(name, diary, self._stored[name])

    def _check_game(self, game):
        replay = Replay()
        try:
            for word in game.log.split():
                replay.follow(word)
        except AgainstTheRules as fault:
            self.problems.append(f"Post: game {game.number} has {word!r} {fault}")
        self.visits += replay.turns // TURNS_A_VISIT
        for name, opening, entries in zip(
            game.names, (CHALLENGE, ACCEPT), replay.entries, strict=True
        ):
            if name:
                self._stored[name] += [Entry(opening), *entries]
        for what, stored, replayed in (
            ("state", _read_state(game.state), replay.state()),
            ("ending", bool(game.is_over), replay.is_over),
            ("results", sorted(game.results), replay.results(game.names)),
        ):
            if stored != replayed:
                self.problems.append(
                    f"Post: game {game.number} has the {what} {stored}; its log gives {replayed}"
                )

    def _check_diary(self, name, diary, stored):
        counts = {0}  # Each number of stored entries that the diary so far could account for.
        for entry in diary:
            is_cut_off = entry.told is None
            further = {
                count + 1
                for count in counts
                if count < len(stored)
                and entry == (stored[count]._replace(told=None) if is_cut_off else stored[count])
            }
            if not (further or is_cut_off):
                instead = stored[max(counts) :][:1]
                self.problems.append(f"Post: {name} saw {entry}, where {instead} is stored")
                return
            counts = counts | further if is_cut_off else further
        if len(stored) not in counts:
            self.problems.append(f"Post: {name} never sent {stored[max(counts) :]}")
        seen = sum(entry.told is not None for entry in diary)
        self.moves += seen
        self.moves_cut_off += len(diary) - seen
        self.moves_stored_unseen += len(stored) - seen


def _read_state(stored):
    tallies, place, _, _, _, (dice, selected, _, points, _), _, _, winners, *_ = json.loads(stored)
    turn = (place, "".join(map(str, dice)), "".join(map(str, selected)), points)
    scores, is_on_board, zilches = ([tally[at] for tally in tallies] for at in (2, 3, 4))
    return scores, is_on_board, zilches, turn if winners is None else None
