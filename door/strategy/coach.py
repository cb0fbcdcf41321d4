"""The coach: one sentence with numbers, or a plain admission that there are none."""

from door.errors import Refusal
from door.games.groan.odds import analysis as groan_odds
from door.games.groan.rules import Game
from door.games.zilch.odds import analysis as zilch_odds
from door.games.zilch.odds.analysis import Measure
from door.games.zilch.rules.position import Choice, Position


def ranked_actions(odds: groan_odds.Odds) -> list[tuple[str, float]]:
    actions = {"Roll": odds.roll, "Save": odds.save, "Quit": odds.quit}
    legal = [(action, worth) for action, worth in actions.items() if worth is not None]
    return sorted(legal, key=lambda pair: -pair[1])


def on_groan(game: Game, jackpot: int) -> str:
    odds = groan_odds.odds(game, jackpot)
    if odds is None:
        raise Refusal("The coach has no advice here: this game is beyond the odds table.")
    (best, worth), (other, less), *_ = ranked_actions(odds)
    if worth - less <= groan_odds.tolerance(jackpot):
        return (
            f"Coach: {best} or {other} is a toss-up. Either way, expect to finish on {worth:.1f}."
        )
    return f"Coach: {best}. Expect to finish on {worth:.1f}, against {less:.1f} if you {other}."


def on_zilch(position: Position) -> tuple[Choice, str]:
    advice = zilch_odds.advise(position)
    if advice is None:
        raise Refusal("The coach has no advice here: its odds are not for this board's rules.")
    best, *others = advice.options
    sentence = f"Coach: {in_words(best.choice)}, for {_worth(advice.measure, best.value)}"
    contrary = [option for option in others if option.choice.rolls_on != best.choice.rolls_on]
    for rival in (contrary or others)[:1]:
        sentence += f", against {_figure(advice.measure, rival.value)} to {in_words(rival.choice)}"
    return best.choice, f"{sentence}."


def in_words(choice: Choice) -> str:
    return f"keep {' '.join(map(str, choice.keep))} and {'roll' if choice.rolls_on else 'stop'}"


def _worth(measure: Measure, value: float) -> str:
    meaning = {
        Measure.POINTS: "expected points this turn",
        Measure.TURNS: "more turns to go",
        Measure.CHANCE: "to pass the leader",
    }
    return f"{_figure(measure, value)} {meaning[measure]}"


def _figure(measure: Measure, value: float) -> str:
    return format(
        value, {Measure.POINTS: ".0f", Measure.TURNS: ".2f", Measure.CHANCE: ".1%"}[measure]
    )
