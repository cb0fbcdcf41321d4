"""The review of a finished game: how it went, luck and skill, and the choices that mattered."""

from collections.abc import Sequence
from functools import partial

from door.errors import Refusal
from door.matches.match import Match
from door.rules.game import Measure, Mistake, Review, Split
from door.screens import games
from door.screens.result import OfAMatch, measured
from door.screens.screen import numbered
from door.term.keys import Key
from door.view.frame import Binding, Listed
from door.view.nodes import (
    Chapter,
    Chapters,
    Chart,
    Column,
    Figures,
    Headlines,
    Node,
    Nodes,
    Pair,
    Paragraph,
    Section,
    Sheet,
)
from door.view.text import Role, plain, say, strong

NO_ODDS = "No odds for these rules"
MISTAKES_THAT_MATTER = 3
_CHARTED = {
    Measure.SCORE: "Score to expect",
    Measure.CHANCE: "Chance to win",
    Measure.ESTIMATE: "Chance, an estimate",
}
_PLAYERS = (
    Column("Player", 20, Role.NAME, is_pinned=True, least=8),
    Column("Luck", 7, Role.VALUE, is_number=True, is_pinned=True),
    Column("Mistakes", 8, Role.VALUE, is_number=True, is_pinned=True),
)
_MISTAKES = (
    Column("Choice", 30, least=24),
    Column("Better", 24, Role.STRONG, least=24),
    Column("Cost", 6, Role.LOSS, is_number=True, is_pinned=True),
)


class ReviewScreen(OfAMatch):
    async def load(self) -> None:
        await super().load()
        if not self.may_see_odds:
            raise Refusal("The review comes when the game is over.")
        if (found := await self.review()) is None:
            raise Refusal("This game has no review.")
        self.found = found

    def view(self) -> Nodes:
        is_own = self.found.place == self.match.place_of(self.me)
        return [Chapters(chapters(self.match, self.found, is_own=is_own))]

    def bindings(self) -> Sequence[Binding]:
        worst = costliest(self.found)
        found = [
            Binding(str(number), "", partial(self.replay_at, one.frame), listed=Listed.NEVER)
            for number, one in enumerate(worst[:MISTAKES_THAT_MATTER], 1)
        ]
        if worst:
            why = "Open it in the replay; 2 and 3 open the others"
            found.append(Binding(Key.ENTER, "See the worst", found[0].action, why))
        listed = Listed.ALWAYS if len(worst) > MISTAKES_THAT_MATTER else Listed.NEVER
        address, why = f"/games/{self.match_id}/mistakes", "Every mistake, the costliest first"
        return [
            *found,
            self.link("A", f"All {len(worst)}", address, why, listed=listed),
            self.back(),
        ]

    async def replay_at(self, frame: int) -> None:
        await self.go(f"/games/{self.match_id}/replay/{frame}")


class Mistakes(ReviewScreen):
    def view(self) -> Nodes:
        return [Chapters([Chapter("Mistakes", [every_mistake(self.match, self.found)])])]

    def bindings(self) -> Sequence[Binding]:
        return [numbered("move", self.replay_at), self.back()]


def costliest(review: Review) -> list[Mistake]:
    return sorted(review.mistakes, key=lambda mistake: -mistake.cost)


def chapters(match: Match, review: Review, *, is_own: bool) -> list[Chapter]:
    worst = costliest(review)[:MISTAKES_THAT_MATTER]
    first: list[Node] = [Pair([_chart(review, worst)], _figures(match, review, is_own=is_own))]
    if worst:
        game, told = games.screens_of(match.game), []
        for mistake in worst:
            did, better = game.mistake_in_words(mistake)
            cost = measured(review.measure, mistake.cost)
            sentence = "{did}.  Better: {better}.  Cost: [loss]{cost}[/]."
            told.append(say(sentence, did=plain(did), better=strong(better), cost=cost))
        keys = [str(number) for number in range(1, len(told) + 1)]
        first.insert(0, Section("What mattered most", [Headlines(told, keys)]))
    if not is_own:
        first.insert(0, Paragraph(say("As {name} played it", name=match.seats[review.place].name)))
    found = [Chapter("Review", first)]
    if len(review.splits) > 2:
        rows = [
            (match.seats[at].name, f"{100 * luck:+z.1f}", f"{-100 * cost:+z.1f}")
            for at, (luck, cost) in review.splits.items()
        ]
        sheet = Sheet("", "What each player did to the chance", _PLAYERS, rows)
        found.append(Chapter("Review", [sheet]))
    return found


def every_mistake(match: Match, review: Review) -> Sheet:
    game, mistakes = games.screens_of(match.game), costliest(review)
    rows = [(*game.mistake_in_words(one), measured(review.measure, one.cost)) for one in mistakes]
    keys = [f"move {one.frame}" for one in mistakes]
    return Sheet("Mistakes", f"Costliest choices: {len(rows)}", _MISTAKES, rows, "None.", keys=keys)


def _chart(review: Review, worst: Sequence[Mistake]) -> Chart:
    prospects, is_chance = review.prospects, review.measure is not Measure.SCORE
    low, high = (0, 1) if is_chance else (0.8 * min(prospects), max(2, *prospects))
    name = _CHARTED[review.measure] if review.splits else "Points"
    marks = [(mistake.frame, str(number)) for number, mistake in enumerate(worst, 1)]
    return Chart(name, prospects, low, high, ".0%" if is_chance else ".0f", marks)


def _figures(match: Match, review: Review, *, is_own: bool) -> Nodes:
    peak = ("Points at the peak", review.peak)
    if not review.splits:
        return [Paragraph(NO_ODDS), Figures([peak])]
    is_score = review.measure is Measure.SCORE
    scale, unit = (1, "") if is_score else (100, "%")
    others = {at: split for at, split in review.splits.items() if at != review.place}
    theirs = Split(*map(sum, zip(*others.values(), strict=True)))
    exact = (review.prospects[0], review.splits[review.place].cost, *theirs, review.prospects[-1])
    start, cost, their_luck, their_cost, result = (round(scale * one, 1) for one in exact)
    # Luck is taken as the remainder, so that the rounded figures add up.
    luck = result - start + cost - their_luck + their_cost
    if is_score:
        changes = [("Good luck" if luck >= 0 else "Bad luck", luck), ("Mistakes", -cost)]
    else:
        own = "Your" if is_own else "Own"
        rival = "Opponent's" if len(others) == 1 else "Others'"
        changes = [(f"{own} luck", luck), (f"{own} mistakes", -cost)]
        changes += [(f"{rival} luck", their_luck), (f"{rival} mistakes", -their_cost)]
    figures: list[tuple[str, object]] = [
        ("Expected score" if is_score else "Chance at the start", f"{start:.1f}{unit}"),
        *((name, f"{change:+z.1f}{unit}") for name, change in changes),
        ("Final score" if is_score else "Result", f"{result:.1f}{unit}"),
        peak,
    ]
    if choices := review.choices:
        right, made = sum(choices), len(choices)
        figures.append(("Accuracy", f"{right / made:.0%}, {right} of {made}"))
    return [Figures(figures)]
