"""The coach: one sentence with numbers, or a plain admission that there are none."""

from door.errors import Refusal
from door.games.zilch.odds import analysis
from door.games.zilch.odds.analysis import Measure
from door.games.zilch.rules.position import Choice, Position


def advise(position: Position) -> tuple[Choice, str]:
    advice = analysis.advise(position)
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
