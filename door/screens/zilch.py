"""Zilch on a screen: its dice, its keys, its words and its instructions."""

from collections.abc import Sequence
from functools import lru_cache, partial

from door.background import in_background
from door.matches.match import Match, Report
from door.plugin import name_of_variant
from door.rules import GameOptions, absence
from door.rules.dice import Faces
from door.rules.game import Action, Illegal
from door.rules.zilch import scoring, turns, winning
from door.rules.zilch.scoring import RuleSet
from door.rules.zilch.state import (
    ROLL,
    SELECT,
    STOP,
    Choice,
    Position,
    ZilchEvent,
    ZilchRefusal,
    ZilchState,
    position_at,
    rules_in,
)
from door.scores.honours import Record
from door.screens import times, zilch_rules
from door.screens.games import GameScreens, Lesson
from door.screens.playing import MatchScreen
from door.settings import Settings
from door.text import counted
from door.view.frame import Binding, Listed
from door.view.nodes import Chapter, Definitions, Dice, Die, Nodes, Paragraph, Seat
from door.view.text import Text, joined, plain, say, strong, value

ART = "zilch-dice"
ROLLED, SELECTED, KEPT, ZILCHED = (row * scoring.SIDES for row in range(4))  # On a sheet of dice.
_EVENTS: dict[str, str] = {
    ZilchEvent.ROLLED: "{name} kept {kept} and rolled {dice}",
    ZilchEvent.HOT_DICE: "[value]Hot dice![/] {name} kept {kept} and rolled {dice}",
    ZilchEvent.BANKED: "{name} banked {points}",
    ZilchEvent.BEGAN_FINAL_ROUND: "{name} banked {points} and starts the final round",
    ZilchEvent.ZILCHED: "{name} rolled {dice}[loss] - ZILCH! {points} lost",
    ZilchEvent.RESET: "{name} rolled {dice}[loss] - a third ZILCH! Back to zero",
    ZilchEvent.PENALISED: "{name} rolled {dice}[loss] - a third ZILCH! {points} off the score",
}
_REFUSALS: dict[str, str] = {
    ZilchRefusal.GAME_OVER: "The game is over.",
    ZilchRefusal.NOT_ROLLED: "Roll first.",
    ZilchRefusal.NO_SUCH_DIE: "That die was kept from an earlier roll, and cannot be touched.",
    ZilchRefusal.NOTHING_SELECTED: "Select at least one scoring die first.",
    ZilchRefusal.NO_SUCH_ACTION: "That cannot be done now.",
}
_TO_STOP = Lesson(
    STOP.verb,
    say("Stop[key] (S)[/] banks the turn. Or Roll[key] (R)[/] the rest, and risk it all."),
)
_TO_ENTER = Lesson(
    STOP.verb, say("Your first bank must be a big one, so Roll[key] (R)[/] the rest.")
)
_TO_GO_ON = Lesson(STOP.verb, say("That is too little to bank, so Roll[key] (R)[/] the rest."))


class ZilchScreens(GameScreens):
    has_scoring_card = True

    def moves(self, screen: MatchScreen) -> list[Binding]:
        """Those that cannot be made now are not listed, and their keys say why."""
        state: ZilchState = screen.match.state

        def listed(action: Action) -> Listed:
            return Listed.NEVER if _objection(screen, action) else Listed.ALWAYS

        has_dice = listed(Action(SELECT))
        picks = [
            Binding(str(at + 1), "", partial(_toggle, screen, at), listed=Listed.NEVER)
            for at in range(scoring.DICE)
        ]
        most = partial(_select, screen, turns.most_points(state))
        coach = screen.coach(partial(_advise, screen))
        why = "Select or deselect a die, counting from the left"
        return [
            Binding(
                "1-6",
                "Pick",
                partial(_explain_picking, screen),
                why,
                listed=has_dice,
                is_for_keyboards=True,
            ),
            *picks,
            Binding(
                "A", "Most points", most, "Select the keep with the most points", listed=has_dice
            ),
            Binding(
                "R",
                "Roll",
                partial(_decide, screen, ROLL),
                "Keep the selection and roll the rest",
                listed=listed(ROLL),
                is_main=True,
            ),
            Binding(
                "S",
                "Stop",
                partial(_decide, screen, STOP),
                "Keep the selection and bank the turn",
                listed=listed(STOP),
                is_main=True,
            ),
            coach if state.turn.dice else coach._replace(listed=Listed.NEVER),
        ]

    def explain(self, illegal: Illegal, match: Match) -> str:
        state: ZilchState = match.state
        if illegal.reason == ZilchRefusal.NOT_YOUR_TURN:
            return f"It is not your turn: {match.seats[state.current].name} has the dice."
        if illegal.reason == ZilchRefusal.UNDER_THE_ENTRY:
            [missing] = illegal.numbers
            bank = "A bank" if state.tallies[state.current].is_on_board else "Your first bank"
            return f"{bank} must be {state.turn_total + missing} or more: you need {missing} more."
        if illegal.reason == ZilchRefusal.IDLE_DICE:
            return _deselected(illegal.numbers)
        return _REFUSALS[illegal.reason]

    def event_in_words(self, match: Match, report: Report) -> Text:
        kind, _, points, dice = report.event
        sentence = (
            "{name} rolled {dice}" if kind == ZilchEvent.ROLLED and not points else _EVENTS[kind]
        )
        return say(
            sentence,
            name=match.name_in(report),
            points=points,
            kept=plain(points),
            dice=strong(_faces(dice)),
        )

    def dice(self, match: Match, place: int | None) -> Dice:
        state: ZilchState = match.state
        turn = state.turn if state.turn.dice else state.last_turn
        is_own = place == state.current and not state.is_over
        resting = ROLLED if state.rules.keeps(turn.dice) else ZILCHED
        rolled = [
            Die(
                str(face),
                (SELECTED if at in turn.selected else resting) + face - 1,
                str(at + 1) if is_own and state.turn.dice else "",
                at in turn.selected,
            )
            for at, face in enumerate(turn.dice)
        ]
        kept = (Die(str(face), KEPT + face - 1, is_kept=True) for face in turn.kept)
        throw = max((report.serial for report in match.recent if report.event.dice), default=0)
        return Dice(
            ART,
            [*rolled, *kept],
            throw,
            range(scoring.SIDES),
            tray=scoring.DICE,
            roll_key="R" if is_own else "",
        )

    def ornament(self) -> Nodes:
        """A straight, with its 1 and 5 selected."""
        faces = range(1, scoring.SIDES + 1)
        return [
            Dice(
                ART,
                [
                    Die("", face - 1 + (SELECTED if scoring.STANDARD.single(face) else 0))
                    for face in faces
                ],
            )
        ]

    def goal(self, match: Match) -> str:
        state: ZilchState | None = match.state
        target, rules = match.options["target"], name_of_variant(self.game, match.options)
        if state and state.visit and not (match.is_unanswered and state.current):
            visit = f"Turn {state.turn_of_visit} of {state.visit}, to {target}"
            return f"{visit} ({rules})" if "variant" in match.options else visit
        if state and state.is_final_round:
            return f"Final round: {state.leading_score} to beat"
        if "variant" in match.options:
            return f"To {target}, by {rules} rules"
        return f"To {target}" if state and state.visit else f"To {target}, then one more round"

    def status(self, match: Match, place: int | None) -> Text:
        state: ZilchState = match.state
        turn = state.turn
        if not turn.dice:
            prompt = say("Roll[key] (R)[/] six dice")
            if state.follows_own_visit and place == state.current:
                return say(
                    "You begin the next round too. Roll[key] (R)[/] now, or on a later call."
                )
            return (
                joined(" - ", [prompt, _needed(state) or _risk(state, scoring.DICE)])
                if place == state.current
                else ()
            )
        total = say("Turn total {total}", total=state.turn_total)
        if state.selection_points is None:
            best, _ = state.rules.keeps(turn.dice)[0]
            risk = say(
                "{risk} if you keep all",
                risk=_risk(state, len(turn.dice) - len(best) or scoring.DICE),
            )
            return joined(" - ", [plain(_selection_hint(state)), total, _needed(state) or risk])
        chosen = say(
            "Selected [good]{points}[/] for {why}",
            points=state.selection_points,
            why=plain(zilch_rules.why_it_scores(state.rules, turn.selection)),
        )
        remark = _needed(state)
        if not remark and (missing := turns.points_missing(state)):
            remark = plain(f"{missing} more to bank")
        elif not remark and turn.dice_to_roll == scoring.DICE:
            remark = value("Hot dice!")
        return joined(" - ", [chosen, total, remark, _risk(state, turn.dice_to_roll)])

    def marked(self, seat: Seat, match: Match, place: int) -> Seat:
        tally = match.state.tallies[place]
        notes = (
            "" if tally.is_on_board else "not on the board",
            counted(tally.zilches, "Zilch", "Zilches") if tally.zilches else "",
            seat.notes,
        )
        return seat._replace(
            is_starred=bool(tally.is_on_board),
            strikes="Z" * tally.zilches,
            notes=", ".join(filter(None, notes)),
            best_turn=tally.best_turn,
        )

    def lessons(self, match: Match) -> Sequence[Lesson]:
        state: ZilchState = match.state
        to_roll, to_select = _first_lessons(state.rules)
        if not state.turn.dice:
            return [to_roll]
        if state.selection_points is None:
            return [to_select, to_select._replace(verb=STOP.verb)]
        if not turns.points_missing(state):
            return [_TO_STOP]
        return [_TO_GO_ON if state.tallies[state.current].is_on_board else _TO_ENTER]

    def differences(self, options: GameOptions, settings: Settings) -> list[tuple[str, object]]:
        return zilch_rules.differences(rules_in(options), rules_in(self.game.options(settings)))

    def price_of_standing(self, match: Match, place: int) -> str:
        state: ZilchState = match.state
        if place in (state.still_to_play or ()):
            return "risk missing your last turn"
        return "give up this turn's points" if place == state.current and state.turn.dice else ""

    def choice_in_words(self, state: ZilchState, choice: Choice) -> str:
        return in_words(choice)

    def scoring_card(self, match: Match) -> Nodes:
        dice = match.state.turn.dice if match.state else ()
        on_the_table = (
            [Paragraph(say("On the table: {dice}", dice=strong(_faces(dice))))] if dice else []
        )
        return [*zilch_rules.card(match.options), *on_the_table]

    def facts(self, record: Record) -> list[tuple[str, object]]:
        rated, solo = record.all_time.values()
        this_season = next(iter(record.this_season.values()))
        found: list[tuple[str, object]] = [
            (name, f"{line.wins} of {line.games}" if line else "-")
            for name, line in (("Wins against people", rated), ("Wins over computers", solo))
        ]
        if solo and solo.master_wins:
            found.append(("Of those, the Master", solo.master_wins))
        return [
            *found,
            ("Best turn", max(line.best_turn if line else 0 for line in (rated, solo))),
            ("Rating, all time", rated.score if rated else "-"),
            ("Rating this season", this_season.score if this_season else "-"),
        ]

    def instructions(self, settings: Settings) -> list[Chapter]:
        options = self.game.options(settings)
        clock, least = (
            counted(self.game.clock_seconds(settings), "second"),
            rules_in(options).least_bank,
        )
        by_post, seconds = self.game.terms_by_post(settings)
        rules: list[tuple[Text, Text | str]] = [
            (
                strong("Pick"),
                say("Choose dice that score[key]: keys 1 to 6, from left to right[/]."),
            ),
            (strong("Roll"), "Keep the dice that you picked, and roll those that are left."),
            (strong("Stop"), "Bank the turn's points, and pass the dice."),
            (value("Hot dice"), "Keep all six, and you may roll all six again."),
            (value("First bank"), f"It must be {options['entry']} or more in one turn."),
            (value("Any bank"), f"It must be {least} or more." if least else ""),
            (say("[loss]Zilch"), "A roll with nothing to keep loses the turn's points."),
            (say("[loss]Three Zilches"), zilch_rules.price_of_three_zilches(rules_in(options))),
            (value("Final round"), "At the target, all the others get one more turn."),
        ]
        at_a_table: Nodes = [
            Paragraph(
                say(
                    "Two to twelve players take turns with six dice. The race is to {target}.",
                    target=options["target"],
                )
            ),
            Definitions([(term, meaning) for term, meaning in rules if meaning]),
            Paragraph(
                say(
                    "Between people, a decision has {clock}. Stand up, and your turns are passed"
                    " until you sit. If your line drops, call back: your seat is kept.",
                    clock=value(clock),
                )
            ),
        ]
        terms = [
            (
                value("A visit"),
                f"{by_post['visit']} turns in a row, with no clock. A round is one each.",
            ),
            (value("The order"), "Whoever ends a round begins the next: A, B, B, A."),
            (value("The challenge"), "You play first, unseen. It lapses in a week."),
            (value("The end"), "After equal visits, once either of you has the target."),
            (
                say("[loss]Too late"),
                f"After {times.span(seconds)} the door plays for you. Twice running, you lose.",
            ),
            (
                value("Ratings"),
                "Provisional under five games. Three a day between the same people.",
            ),
        ]
        opening = Paragraph(
            "Play somebody who is not on now: choose By post in the lobby,"
            " Challenge on their card, or join the Cup to be paired."
        )
        return [
            Chapter(self.game.title, at_a_table, is_prose=True),
            Chapter("Scoring", zilch_rules.card(options)),
            Chapter("By post", [opening, Definitions(terms)], is_prose=True),
        ]


# Moves


def _objection(screen: MatchScreen, action: Action) -> Illegal | None:
    match, place = screen.match, screen.place or 0
    away = absence.objection(match.game.rules, match.state, match.register, place, action)
    return away or turns.objection(match.state, place, action)


async def _select(screen: MatchScreen, positions: Sequence[int]) -> None:
    await screen.act(Action(SELECT, tuple(sorted(positions))))


async def _toggle(screen: MatchScreen, position: int) -> None:
    await _select(screen, [*set(screen.match.state.turn.selected) ^ {position}])
    screen.notice = _mistaken_key(screen.match.state, position) if screen.call.terminal else ""


def _explain_picking(screen: MatchScreen) -> None:
    screen.notice = "Touch a die, or press the key that is written under it."


async def _decide(screen: MatchScreen, action: Action) -> None:
    objection, state = _objection(screen, action), screen.match.state
    if objection and objection.reason is ZilchRefusal.IDLE_DICE:
        selected = [*state.turn.selected]
        for face in objection.numbers:
            selected.remove(max(at for at in selected if state.turn.dice[at] == face))
        await _select(screen, selected)
        raise screen.game.refusal(objection, screen.match)
    behind = points_behind(state) or 0
    is_losing = action == STOP and not objection and behind > 0
    if not is_losing or await screen.confirm(f"Stop {behind} behind, and lose?"):
        await screen.act(action)


async def _advise(screen: MatchScreen) -> None:
    """It selects the dice that it would keep."""
    if illegal := _objection(screen, Action(SELECT)):
        raise screen.game.refusal(illegal, screen.match)
    position = position_at(screen.match.state)
    if not await screen.accepts_the_mark():
        return
    choice, words = await in_background(advice, position)
    await _select(screen, screen.match.state.turn.positions_of(choice.keep))
    screen.notice = words


# Words


def advice(position: Position) -> tuple[Choice, str]:
    """The best choice; and in words, that and the runner-up."""
    best, *others = winning.options(position)
    hedge = "" if winning.is_in_the_table(position.race) else "an estimated "
    runner_up = f"; {in_words(others[0].choice)}, {others[0].worth:.1%}" if others else ""
    return (
        best.choice,
        f"Coach: {in_words(best.choice)}, for {hedge}{best.worth:.1%} to win{runner_up}.",
    )


def in_words(choice: Choice) -> str:
    return f"keep {_faces(choice.keep)} and {'roll' if choice.rolls_on else 'stop'}"


def _faces(dice: Faces) -> str:
    return " ".join(map(str, dice))


def _deselected(idle: Faces) -> str:
    if len(idle) == 1:
        return f"The {idle[0]} does not score, so it is deselected."
    named = [f"{face}s" if idle.count(face) > 1 else str(face) for face in sorted(set(idle))]
    return f"The {zilch_rules.listed(named)} do not score, so they are deselected."


def points_behind(state: ZilchState) -> int | None:
    """On a last turn, how far the best of the others is ahead of banking now."""
    others = [tally.score for place, tally in state.contenders().items() if place != state.current]
    is_last_by_post = state.ends_a_round_of_visits and max(others, default=0) >= state.target
    if not (state.is_final_round or is_last_by_post):
        return None
    return max(others, default=0) - state.tallies[state.current].score - state.turn_total


def _needed(state: ZilchState) -> Text:
    """What a last turn still has to make. On any other turn, nothing."""
    if (behind := points_behind(state)) is None:
        return ()
    aim = "win" if state.visit or state.still_to_play == (state.current,) else "lead"
    needed = max(behind + scoring.STEP, turns.points_missing(state))
    return value(f"{needed} more to {aim}" if needed > 0 else f"Stop to {aim}!")


def _risk(state: ZilchState, dice: int) -> Text:
    return say("Zilch risk {chance}", chance=strong(f"{state.rules.zilch_chance(dice):.0%}"))


def _selection_hint(state: ZilchState) -> str:
    if state.rules.pattern(state.turn.dice) is scoring.Pattern.NOTHING:
        return f"All six score {state.rules.nothing}"
    return "Does not score" if state.turn.selected else "Nothing selected"


def _mistaken_key(state: ZilchState, position: int) -> str:
    """For one who picks a die that cannot score, when its key is the face of one that can."""
    turn = state.turn
    key = position + 1
    scoring_faces = {face for keep, _ in state.rules.keeps(turn.dice) for face in keep}
    is_idle = position in turn.selected and turn.dice[position] not in scoring_faces
    if not (is_idle and key in scoring_faces):
        return ""
    wanted = turn.dice.index(key) + 1
    return f"Keys go by position: key {key} is a {turn.dice[position]}. The {key} is key {wanted}."


@lru_cache(maxsize=16)
def _first_lessons(rules: RuleSet) -> tuple[Lesson, Lesson]:
    """To roll, and to select."""
    scoring_dice = zilch_rules.what_scores(rules)
    every = zilch_rules.listed(scoring_dice)
    return (
        Lesson(
            ROLL.verb, say(f"{every.capitalize()} score. A roll with nothing to keep is a Zilch.")
        ),
        Lesson(
            SELECT,
            say(f"Pick dice that score[key], by the key under each[/]: {', '.join(scoring_dice)}."),
        ),
    )
