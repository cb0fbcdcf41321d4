"""The coach: the best choice and the runner-up, each with its chance of winning."""

from door.games.zilch.odds import prospects, winning
from door.games.zilch.rules.position import Choice, Position


def advise(position: Position) -> tuple[Choice, str]:
    best, *others = winning.options(position)
    figure = (
        f"{best.worth:.1%}"
        if prospects.is_exact(position.race)
        else f"an estimated {best.worth:.1%}"
    )
    sentence = f"Coach: {in_words(best.choice)}, for {figure} to win"
    for choice, chance in others[:1]:
        sentence += f"; {in_words(choice)}, {chance:.1%}"
    return best.choice, f"{sentence}."


def in_words(choice: Choice) -> str:
    return f"keep {' '.join(map(str, choice.keep))} and {'roll' if choice.rolls_on else 'stop'}"
