"""One game of a Daily or an event, afterwards: its result, and its story beside the coach's."""

import time
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from door.errors import Refusal
from door.matches import entering
from door.matches.match import Match
from door.scores import contests, standings
from door.scores.contests import Contest, ContestKind
from door.screens import match_words
from door.screens.result import NO_MOVES, OfAMatch, ResultScreen
from door.screens.screen import NO_SUCH_SCREEN
from door.view.frame import Binding
from door.view.nodes import Chapter, Chapters, Node, Nodes, Outcome, Paragraph, TurnByTurn
from door.view.text import plain, say


def _contest_of(match: Match) -> Contest:
    if match.pace.contest is None or match.ended_at is None:
        raise Refusal(NO_SUCH_SCREEN)
    return match.pace.contest


class ContestResult(ResultScreen):
    async def load(self) -> None:
        await super().load()
        self._contest = contest = _contest_of(self.match)
        player_id = self.match.seats[0].player_id or 0
        self._standing = await self.store.read(standings.of_player, contest.table, player_id)
        self._players = await self.store.read(standings.size, contest.table)
        self._entry = await self.store.read(contests.entry, contest.id, self.me)

    @property
    def is_result(self) -> bool:
        return True

    def bindings(self) -> Sequence[Binding]:
        contest, entry, found = self._contest, self._entry, []
        if entry and entry.games_begun < contest.games and not contest.is_over(time.time()):
            number = entry.games_begun if entry.is_playing else entry.games_begun + 1
            name = f"Game {number} of {contest.games}"
            found.append(Binding("G", name, self._play_on, is_main=True))
        if self.match.log:
            found.append(self.link("W", "Turn by turn", f"{self.address}/turns"))
        if self.me:
            kind = "daily" if contest.kind == ContestKind.DAY else "events"
            found.append(self.link("T", "Table", f"/{kind}/{contest.id}"))
        # Straight after the game, a Roll key that is still held down must not open the replay.
        return [
            *found,
            *(one for one in super().bindings() if one.key != "R" or not self.is_replacement),
        ]

    async def _play_on(self) -> None:
        match = await self.store.write(entering.play_event, self._contest.id, self.me)
        self.replace(f"/play/{match.id}")

    def view(self) -> Nodes:
        contest, match = self._contest, self.match
        heading = "[accent]{name}: game {number} of {games}"
        if contest.kind == ContestKind.DAY:
            heading = "[accent]The Daily, {name}"
        title = say(heading, name=contest.name, number=match.pace.game_number, games=contest.games)
        told: list[Node] = [Paragraph(title), *match_words.against_the_coach(match, self.me)]
        if own := self._standing:
            sentence = "Place in the table: {rank} of {players}"
            sentence += "." if contest.is_over(time.time()) else " so far."
            rank = match_words.ordinal(own.rank)
            told.append(Paragraph(say(sentence, rank=plain(rank), players=plain(self._players))))
        return [*told[:2], Outcome((match.margin or 0) >= 0, told[2:])]


class TurnByTurnScreen(OfAMatch):
    async def load(self) -> None:
        await super().load()
        self._rivals = await self.store.read(entering.leaders_games, _contest_of(self.match))
        if not self.match.opening:
            raise Refusal(NO_MOVES)

    def bindings(self) -> Sequence[Binding]:
        rivals, found = self._rivals, []
        at = rivals.index(self.match_id) + 1 if self.match_id in rivals else 0
        if following := [one for one in (*rivals[at:], *rivals) if one != self.match_id]:
            address, why = f"/games/{following[0]}/turns", "The next player's game"
            show = partial(self.replace, address)
            found.append(Binding("W", "Rival", show, why, address=address))
        return [*found, self.back()]

    def view(self) -> Nodes:
        both = [self.match, *filter(None, [entering.coachs_game(self.match)])]
        stories = [self.game.turn_by_turn(match) for match in both]
        names = ["You" if one.seats[0].player_id == self.me else one.seats[0].name for one in both]
        shown = [
            (name, [one.turn for one in story], match.seats[0].score)
            for name, story, match in zip(names, stories, both, strict=True)
        ]
        parted = [
            at
            for at, turns in enumerate(zip_longest(*stories), 1)
            if not all(turns) or turns[0].actions != turns[-1].actions
        ]
        verdict = "The very same choices, all the way." if len(both) > 1 else ""
        if parted:
            at = parted[0]
            ends = (f"{name} {turns[at - 1].told}" for name, turns, _ in shown if len(turns) >= at)
            verdict = f"Parted on turn {at}: {'; '.join(ends)}."
        told: Nodes = [
            Paragraph(match_words.verdict(self.match, self.me)),
            TurnByTurn(shown, frozenset(parted), self.game.turn_legend, verdict),
        ]
        return [Chapters([Chapter("The turns", told)])]
