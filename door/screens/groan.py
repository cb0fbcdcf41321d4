"""Groan on a screen: the board, the end of a game, its words and its instructions."""

import logging
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from math import comb

from door.errors import Refusal
from door.matches import access, lobby, replay
from door.matches.match import Match, Phase, Report
from door.rules.absence import LOSE_ON_TIME
from door.rules.game import RESIGN, Action, Event, Illegal, Played
from door.rules.groan import odds
from door.rules.groan.game import GroanRefusal
from door.rules.groan.turns import DICE, GROAN, JACKPOT, ROLL, SAVE, SIDES, GroanState, Outcome
from door.scores import jackpot, news, results
from door.scores.contests import ContestKind
from door.scores.honours import Record
from door.screens import talking, times
from door.screens.games import GameScreens, Lesson, TurnStory
from door.screens.playing import MatchScreen
from door.settings import Settings
from door.term.keys import Key
from door.text import counted
from door.view import nodes
from door.view.frame import Binding, Listed
from door.view.nodes import (
    BigNumber,
    Board,
    Chapter,
    Definitions,
    Dice,
    Die,
    Gauge,
    Gauges,
    Happenings,
    Node,
    Nodes,
    Paragraph,
    Title,
    Turn,
)
from door.view.text import Role, Text, joined, plain, say, strong, value

UNROLLED, ROLLING = 8, (9, 10)  # The sheet of dice goes on past the eight faces, to these frames.
FULL_GAUGE = 352  # Points. A larger score halves the scale, and so on.
LAST_ROLL_SECONDS, MOMENT_SECONDS = 1.3, 1.65
WARNING_SECONDS = 3600  # The time left is shown once it is less than this.
_MOMENTS: dict[str, str] = {
    Outcome.TRIPLE: "triple",
    Outcome.THREE_GROANS: "groans",
    Outcome.JACKPOT: "jackpot",
}
_FACES = {GROAN: ("GROAN", Role.LOSS), JACKPOT: ("JACKPOT", Role.VALUE)}
_ACTIONS = {ROLL: "Roll", SAVE: "Save", RESIGN: "Give up"}
_REFUSALS: dict[str, str] = {
    GroanRefusal.GAME_OVER: "That game is over.",
    GroanRefusal.NOTHING_TO_SAVE: "Nothing to save yet. Roll first.",
    GroanRefusal.NO_SUCH_ACTION: "That cannot be done now.",
}
_TO_ROLL = Lesson(
    ROLL.verb, say("Roll as often as you dare. The numbers add up, and a GROAN costs a turn.")
)
_TO_SAVE = Lesson(
    SAVE.verb, say("Two GROANs would lose your Current Points. Save[key] (S)[/] makes them safe.")
)

log = logging.getLogger(__name__)


class GroanScreens(GameScreens):
    screen = "door.screens.groan:GroanScreen"
    turn_legend = say("[value]12[/] saved   . one GROAN   [loss]x[/] lost")

    def moves(self, screen: "GroanScreen") -> list[Binding]:
        listed = Listed.ALWAYS if screen.match.state.current else Listed.NEVER
        why = "Move Current Points to Hi-Score Points, for a turn"
        return [
            Binding(
                "R",
                "Roll",
                partial(screen.play, ROLL),
                "Roll the dice (Space does too)",
                also=(" ",),
                is_main=True,
            ),
            Binding("S", "Save", partial(screen.play, SAVE), why, listed=listed, is_main=True),
            screen.coach(screen.advise),
        ]

    def explain(self, illegal: Illegal, match: Match) -> str:
        return _REFUSALS[illegal.reason]

    def event_in_words(self, match: Match, report: Report) -> Text:
        return _in_words(report.event, has_pot=not match.pace.contest)

    def lessons(self, match: Match) -> Sequence[Lesson]:
        return (_TO_ROLL, _TO_SAVE) if match.state.current else (_TO_ROLL,)

    def dice(self, match: Match, place: int | None) -> Dice:
        last = match.recent[-1] if match.recent else None
        throw, moment = (
            (last.serial, _MOMENTS.get(last.event.kind, ""))
            if last and last.event.dice
            else (0, "")
        )
        return Dice(
            "groan-dice",
            _dice(match.state.dice),
            throw,
            ROLLING,
            moment,
            roll_key="" if place is None else "R",
        )

    def board(self, match: Match, place: int | None) -> Board:
        state: GroanState = match.state
        full = FULL_GAUGE * (1 + max(state.current, state.saved) // FULL_GAUGE)
        gauges = [
            Gauge("Current Points", state.current, full, Role.ACCENT),
            Gauge("Hi-Score Points", state.saved, full, Role.VALUE),
            Gauge("Turns Left", state.turns_left, match.options["turns"], Role.STRONG, True),
        ]
        told = self.happenings(match, match.recent[-1:])
        told = told if told.items else Happenings([(0, say("Roll[key] (R or Space)[/] to begin."))])
        return Board(
            self.dice(match, place),
            [told, Gauges(gauges), Paragraph(_risk(state.turns_left), True)],
        )

    def position(self, match: Match) -> Nodes:
        return [self.board(match, None)]

    def choice_in_words(self, state: GroanState, choice: Action) -> str:
        return (
            f"save {state.current}"
            if choice == SAVE
            else f"{_ACTIONS[choice].lower()} with {state.current} at risk"
        )

    def turn_by_turn(self, match: Match) -> list[TurnStory]:
        turns = groupby(replay.moves(match), key=lambda played: played.before.turns_left)
        return [_story(list(moves)) for _, moves in turns]

    def facts(self, record: Record) -> list[tuple[str, object]]:
        own = [
            ("Average", f"{record.average:.1f}"),
            ("Jackpots won", record.jackpots),
            ("Points fed", record.fed),
        ]
        return [*super().facts(record), *own]

    def instructions(self, settings: Settings) -> list[Chapter]:
        turns, a_day = self.game.options(settings)["turns"], self.game.games_a_day(settings)
        rules = [
            (value("Numbers"), "Added to Current Points. A JACKPOT face counts 0."),
            (value("Three alike"), "Their sum, tripled: 6 6 6 is 54."),
            (value("Three JACKPOTs"), "The whole pot goes into Current, still at risk."),
            (say("[loss]One GROAN"), "Uses a turn. You keep Current, unless it was the last."),
            (say("[loss]Two GROANs"), "Uses a turn, and Current feeds the pot."),
            (say("[loss]Three GROANs"), "Uses a turn, and Current and Hi-Score feed the pot."),
            (strong("Save"), "Uses a turn, and moves Current to Hi-Score Points."),
            (strong("Give up"), "Ends the game. Current is lost; Hi-Score stands."),
        ]
        told: list[Node] = [
            Paragraph("Roll three dice as often as you dare, and save before they groan."),
            Paragraph(
                say(
                    "You have {turns}. Your score is what you have saved.",
                    turns=value(counted(turns, "turn")),
                )
            ),
            Definitions(rules),
            Paragraph(
                "Every node feeds one pot."
                f" After a win the house starts it at {settings.jackpot_seed}."
            ),
        ]
        if a_day:
            told.append(Paragraph(f"You may begin {counted(a_day, 'game')} a day."))
        return [Chapter(self.game.title, told, is_prose=True)]


class GroanScreen(MatchScreen):
    """At the end, Roll and Save do nothing, so a key still held down cannot dismiss the result."""

    activity = "Playing Groan"
    game: GroanScreens
    _shows_result = False

    def topics(self) -> Iterable[str]:
        """An event may be cancelled."""
        return [news.HEADLINES_TOPIC] if self.match.pace.contest else ()

    def next_change(self) -> float | None:
        if (left := self._seconds_left()) is None:
            return None
        return max(1, left) if left <= 0 else left % (60 if left > 60 else 1) + 0.001

    def _seconds_left(self) -> float | None:
        return self.match.deadline.due - time.time() if self.match.deadline else None

    async def look_again(self) -> None:
        await self.load()

    async def load(self) -> None:
        if self.match.deadline:
            await self._keep_time()
        if self.match.phase is not Phase.OVER:
            return
        if contest := self.match.pace.contest:  # It has an end screen of its own.
            is_daily = contest.kind == ContestKind.DAY
            self.replace(f"/daily/{contest.id}" if is_daily else f"/games/{self.match.id}")
        else:
            self._placing = await self.store.read(results.placing, self.match.id, self.me)
            self._shows_result = True

    async def _keep_time(self) -> None:
        """Another process may have ended the game; or if none has yet, this one must."""
        from door.matches import deadlines

        if (self._seconds_left() or 0) <= 0:
            await self.store.write(deadlines.enforce, self.match.id)
        stored = await self.store.read(access.view, self.match.id, self.me)
        if stored.version >= self.match.version:
            self.take(stored)

    async def play(self, action: Action) -> None:
        await self.act(action)
        event = self.match.recent[-1].event
        if event.kind == Outcome.JACKPOT and not self.match.pace.contest:
            log.info("%r won the Jackpot of %d", self.call.player.name, event.points)
            self.call.ring()
        if self.match.phase is Phase.OVER:
            if event.dice and (self.call.viewer.is_animated or self.call.viewer.is_plain):
                self.show()
                seconds = LAST_ROLL_SECONDS + (MOMENT_SECONDS if event.kind in _MOMENTS else 0)
                await self.call.viewer.pause(seconds if self.call.viewer.is_animated else 0)
            await self.load()

    async def give_up(self) -> None:
        await super().give_up()
        await self.load()

    async def advise(self) -> None:
        words = advice(self.match.state, await self.store.read(jackpot.pot))
        if await self.accepts_the_mark():
            self.notice = words

    def bindings(self) -> Sequence[Binding]:
        if not self._shows_result:
            leaving = self.leaving(self._how_long_it_is_kept(), self._price)
            return [*self.game.moves(self), *leaving, self.to_the_menu()]
        return [
            Binding("G", "Play again", self._play_again, is_main=True),
            self.link(
                "V", "Review", f"/games/{self.match.id}/review", "Was it luck, or was it you?"
            ),
            self.link("H", "High scores", "/high-scores"),
            *talking.for_the_wall(self),
            self.back(also=(Key.ENTER, "M")),
        ]

    def _how_long_it_is_kept(self) -> str:
        if self.match.deadline is None:
            return "The game is kept, to go on whenever you like."
        until = times.when(self.match.deadline.due, time.time(), self.call.settings)
        return f"The game is kept until {until}. Then it scores what you have saved."

    def _price(self) -> str:
        state: GroanState = self.match.state
        price = f"You finish on {state.saved}"
        price += f", and lose {counted(state.current, 'unsaved point')}." if state.current else "."
        return f"{price} There is no second try." if self.match.pace.contest else price

    async def _play_again(self) -> None:
        match = await self.store.write(lobby.play_alone, self.match.game.name, self.me)
        self.replace(f"/play/{match.id}")

    def view(self) -> Nodes:
        if self._shows_result:
            score = self.match.seats[0].score
            figures: Nodes = [
                Paragraph(say("Final score {score}", score=score)),
                BigNumber(str(score)),
                *map(Paragraph, self._verdict()),
            ]
            told = self.game.happenings(self.match, self.match.recent[-1:])
            return [Title("Game over"), told, nodes.Outcome(bool(score), figures)]
        board = self.game.board(self.match, 0)
        if self.match.pace.contest is None:
            return [board]
        heading, left = "[accent]{title}: the coach will play your dice", self._seconds_left()
        if left is not None and left < WARNING_SECONDS:
            heading = "[accent]{title}: [loss]{time} left to finish"
        elif not self.match.pace.contest.has_par:
            heading = "[accent]{title}"
        return [Paragraph(say(heading, title=self.match.title, time=times.span(left or 0))), board]

    def _verdict(self) -> list[Text]:
        if (found := self._placing) is None:
            return []
        sentence = "Rank {rank} of {players}, with your best of {best}"
        if found.is_best:
            sentence = (
                "Rank {rank} of {players}[strong], your best yet!"
                if found.standing.score
                else "Rank {rank} of {players}"
            )
        rank = say(
            sentence,
            rank=found.standing.rank,
            players=plain(found.players),
            best=found.standing.score,
        )
        if found.is_all_time:
            return [rank, plain("Its season is over: it counts for all time.")]
        if found.rival is None:
            return [rank, strong("You lead the high-score file.")]
        return [
            rank,
            say("Next to beat: {score} by {name}", score=found.rival.score, name=found.rival.name),
        ]


@lru_cache(maxsize=1024)
def _dice(faces: tuple[int, ...]) -> tuple[Die, ...]:
    if not faces:
        return (Die("not rolled", UNROLLED),) * DICE
    return tuple(Die(_FACES[face][0] if face in _FACES else str(face), face - 1) for face in faces)


@lru_cache(maxsize=2048)
def _in_words(event: Event, *, has_pot: bool) -> Text:
    kind, points = event.kind, event.points
    if kind == Outcome.SAVED:
        return say("Saved {points}.", points=points)
    if kind == Outcome.QUIT:
        return plain(f"You gave up, leaving {points} unsaved." if points else "You gave up.")
    effect = "[loss]a turn lost, and {points} {goes}" if points else "a turn lost"
    if kind == Outcome.POINTS:
        effect = "[value]+{points}"
    elif kind == Outcome.TRIPLE:
        effect = "[value]a triple! +{points}"
    elif kind == Outcome.JACKPOT:
        effect = "[value]{payer}! +{points}. Now save it."
    elif kind == Outcome.THREE_GROANS and points:
        effect = "[loss]everything, all {points}, {goes}"
    elif kind == Outcome.ONE_GROAN and points:
        effect = "[loss]the last turn is gone, and {points} {goes}"
    dice = joined(" ", ((_FACES.get(face) or (str(face), Role.STRONG),) for face in event.dice))
    goes, payer = ("feeds the pot", "the whole pot") if has_pot else ("is gone", "the house pays")
    return say("Rolled {dice}: " + effect, dice=dice, points=points, goes=goes, payer=payer)


@lru_cache(maxsize=128)
def _risk(turns_left: int) -> Text:
    if not turns_left:
        return ()
    one, two, three = (
        comb(DICE, groans) * (SIDES - 1) ** (DICE - groans) / SIDES**DICE for groans in (1, 2, 3)
    )
    ends, loses = one + two + three, two + three + (one if turns_left == 1 else 0)
    sentence = "Next roll: {ends} ends the turn, {loses} loses your unsaved points"
    return say(sentence, ends=strong(f"{ends:.0%}"), loses=strong(f"{loses:.0%}"))


def advice(state: GroanState, pot: int) -> str:
    if (found := odds.of(state, pot)) is None:
        raise Refusal("The coach has no advice here: this game is beyond the odds table.")
    # Giving up is a real choice only for a huge Hi-Score, and never with something to save.
    (best, worth), (other, less) = (
        one for one in found.ranked() if one[0] != RESIGN or not state.current
    )
    first, second = _ACTIONS[best], _ACTIONS[other]
    if worth - less <= odds.tolerance(pot):
        return (
            f"Coach: {first} or {second} is a toss-up. Either way, expect to finish on {worth:.1f}."
        )
    if other == RESIGN:
        return f"Coach: Roll, as there is nothing to save. Expect to finish on {worth:.1f}."
    return f"Coach: {first}. Expect to finish on {worth:.1f}, against {less:.1f} if you {second}."


def _story(moves: list[Played[GroanState]]) -> TurnStory:
    actions, (before, last, after) = [played.move.action for played in moves], moves[-1]
    lost = before.current + before.saved - after.current - after.saved
    if last.action == SAVE:
        turn = Turn(value(before.current), f"saved {before.current}")
    elif last.action in (RESIGN, LOSE_ON_TIME):
        turn = Turn(plain("-"), "gave up" if last.action == RESIGN else "ran out of time")
    elif lost:
        turn = Turn(say("[loss]x" if after.saved == before.saved else "[loss]XX"), f"lost {lost}")
    else:
        turn = Turn(plain("."), f"groaned and kept {after.current}" if after.current else "groaned")
    return TurnStory(actions, turn)
