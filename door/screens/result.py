"""A match afterwards: its result, and its replay, move by move."""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name

from door.background import in_background
from door.call.call import Call
from door.errors import Refusal
from door.matches import access, notices, replay
from door.matches.match import Match, Phase
from door.rules.game import Chances, Measure, Review
from door.scores import calendar, results
from door.screens import games, match_words, talking
from door.screens.screen import Screen
from door.term.keys import Key
from door.view import nodes
from door.view.frame import Binding, Listed
from door.view.nodes import Node, Nodes, Paragraph, Title
from door.view.text import plain, say, strong, value

NO_MOVES = "This game was played before moves were kept."


class OfAMatch(Screen):
    match: Match

    def __init__(self, call: Call, match_id: int) -> None:
        super().__init__(call)
        self.match_id = match_id

    async def load(self) -> None:
        self.match = await self.store.read(access.view_record, self.match_id, self.me)
        self.game, self.title = games.screens_of(self.match.game), self.match.title

    @property
    def may_see_odds(self) -> bool:
        return self.match.phase is Phase.OVER or not self.match.is_playing(self.me)

    async def review(self) -> Review | None:
        """The review of the caller's own play; or if they did not play, of the winner's."""
        place = self.match.place_of(self.me)
        place = match_words.finishing_order(self.match)[0][0] if place is None else place
        return await in_background(replay.review, self.match, place) if self.may_see_odds else None


class ResultScreen(OfAMatch):
    @classmethod
    async def open(cls, call: Call, *words: object) -> Screen:
        [match_id] = words
        assert isinstance(match_id, int)
        match = await call.store.read(access.view_record, match_id, call.player.id)
        if match.pace.contest is None or match.phase is not Phase.OVER:
            return cls(call, match_id)
        kind: type[ResultScreen] = resolve_name("door.screens.contest_games:ContestResult")
        return kind(call, match_id)

    async def on_open(self) -> None:
        if self.match.phase is Phase.OVER and self.match.place_of(self.me) is not None:
            self.store.post(notices.note_ending_seen, self.me, self.match_id)

    async def load(self) -> None:
        await super().load()
        self._changes = await self.store.read(results.rating_changes, self.match_id)

    def share(self) -> nodes.Shareable | None:
        return match_words.to_share(self.match)

    def bindings(self) -> Sequence[Binding]:
        if not self.match.log:
            return [self.back()]
        return [
            self.link("R", "Replay", f"{self.address}/replay/1", "Move by move"),
            self.link("V", "Review", f"{self.address}/review", "Was it luck, or was it you?"),
            *talking.after_a_game(self, self.match),
            self.back(),
        ]

    def view(self) -> Nodes:
        match, zone = self.match, calendar.zone_of(self.call.settings)
        day = calendar.day_of(match.ended_at or match.began_at or 0, zone)
        caption = f"Ended {day}." if match.phase is Phase.OVER else f"Begun {day}."
        if match.is_void:
            caption += f" {match_words.VOID}"
        return [
            Title(match.title),
            Paragraph(value(match_words.verdict(match))),
            Paragraph(caption if match.opening else f"{caption} {NO_MOVES}"),
            match_words.podium(match, self._changes),
        ]


class Replay(OfAMatch):
    """Each mistake that the review finds is shown where it was made."""

    def __init__(self, call: Call, match_id: int, at: int) -> None:
        super().__init__(call, match_id)
        self._at = at

    async def load(self) -> None:
        await super().load()
        if not self.match.log:
            raise Refusal(NO_MOVES)
        frames = await in_background(replay.frames, self.match)
        self._frames, self._review = frames, await self.review()
        self._mistakes = {one.frame: one for one in self._review.mistakes} if self._review else {}
        await self._turn_to(self._at)

    async def _turn_to(self, at: int) -> None:
        first = 0 if 0 in self._mistakes else 1  # Frame 0 is before any move.
        at = min(max(first, at), len(self._frames) - 1)
        rules, state = self.match.game.rules, self._frames[at].match.state
        self._chances: Chances | None = (
            await in_background(rules.chances, state) if self.may_see_odds else None
        )
        self._at, self.address = at, f"/games/{self.match_id}/replay/{at}"

    def bindings(self) -> Sequence[Binding]:
        at, last = self._at, len(self._frames) - 1

        def to(move: int, key: str, name: str, help: str, *also: str) -> Binding:
            address = f"/games/{self.match_id}/replay/{min(max(0, move), last)}"
            turn = partial(self._turn_to, move)
            return Binding(key, name, turn, help, also=also, address=address)

        on, back = partial(self._by_a_turn, 1), partial(self._by_a_turn, -1)
        found = [
            to(at + 1, "N", "Next", "The next move", " ", Key.RIGHT)._replace(is_main=True),
            to(at - 1, "P", "Prev", "The move before", Key.LEFT)._replace(is_main=True),
            Binding("T", "Turn", on, "On to the end of a turn", also=(Key.DOWN, Key.PAGE_DOWN)),
            Binding(Key.UP, "", back, also=(Key.PAGE_UP,), listed=Listed.NEVER),
            to(0, "F", "First", "The first move", Key.HOME),
            to(last, "L", "Last", "The last move", Key.END),
        ]
        if self._mistakes:
            following = min([one for one in self._mistakes if one > at] or self._mistakes)
            found.append(to(following, "M", "Mistake", "On to the next mistake"))
        return [*found, self.back()]

    async def _by_a_turn(self, step: int) -> None:
        def turn(at: int) -> int | None:
            decision = self._frames[at].match.decision
            return decision.turn if decision else None

        at = self._at + step
        while 1 < at < len(self._frames) - 1 and turn(at) == turn(at - 1):
            at += step
        await self._turn_to(at)

    def view(self) -> Nodes:
        match, mistake = self._frames[self._at].match, self._mistakes.get(self._at)
        # A mistake's own state also shows which dice were selected.
        match = match._replace(state=mistake.state) if mistake else match
        last = len(self._frames) - 1
        heading = say("[accent]Replay: move {at} of {last}[/]", at=self._at, last=last)
        return [Paragraph(heading), *self.game.position(match), *self._comment(match)]

    def _comment(self, match: Match) -> list[Node]:
        if self._review and (mistake := self._mistakes.get(self._at)):
            measure = self._review.measure
            sentence = {
                Measure.SCORE: "{who} had {had} to expect, and that cost [loss]{cost}[/]",
                Measure.CHANCE: "{who} had {had}, and that cost [loss]{cost}[/]",
                Measure.ESTIMATE: "{who} had an estimated {had}, and that cost [loss]{cost}[/]",
            }[measure]
            seat = match.seats[self._review.place]
            who = plain("You") if seat.player_id == self.me else seat.name
            did, better = self.game.mistake_in_words(mistake)
            had, cost = measured(measure, mistake.had), measured(measure, mistake.cost)
            return [
                Paragraph(say("{did}.  Better: {better}", did=plain(did), better=strong(better))),
                Paragraph(say(sentence, who=who, had=plain(had), cost=cost)),
            ]
        if self._chances is None:
            return []
        shares = [(match.seats[at].name, share) for at, share in self._chances.shares.items()]
        return [nodes.Chances(shares, self._chances.is_estimate)]


def measured(measure: Measure, amount: float) -> str:
    return f"{amount:.1f} points" if measure is Measure.SCORE else f"{amount:.1%}"
