"""The coach: the best choice and the runner-up, each with its chance of winning."""

from door.games.zilch.odds import prospects, winning
from door.games.zilch.rules.position import Choice, Position


def advise(position: Position) -> tuple[Choice, str]:
    best, *others = winning.options(position)
    hedge = "" if prospects.is_exact(position.race) else "an estimated "
    sentence = f"Coach: {in_words(best.choice)}, for {hedge}{best.worth:.1%} to win"
    if others:
        sentence += f"; {in_words(others[0].choice)}, {others[0].worth:.1%}"
    return best.choice, f"{sentence}."


def in_words(choice: Choice) -> str:
    return f"keep {' '.join(map(str, choice.keep))} and {'roll' if choice.rolls_on else 'stop'}"
