"""The computer players. They roll the same dice as everybody, by the same rules."""

from collections.abc import Callable

from door.rules.game import Action, Computer
from door.rules.zilch import scoring, winning
from door.rules.zilch.state import ROLL, SELECT, STOP, Choice, Position, ZilchState, position_at

Policy = Callable[[Position], Choice]


def stopping_at(enough: int) -> Policy:
    """Keep the most points, and roll on with six dice, under `enough`, or behind at the end."""

    def choose(position: Position) -> Choice:
        keep, points = position.race.rules.keeps(position.dice)[0]
        total, race = position.turn_points + points, position.race
        if not race.may_stop(total):
            return Choice(keep, rolls_on=True)
        if race.is_last_turn and race.own.score + total <= race.score_to_beat:
            return Choice(keep, rolls_on=True)
        if race.rivals_to_play == 0:
            return Choice(keep, rolls_on=False)
        return Choice(keep, position.dice_left(keep) == scoring.DICE or total < enough)

    return choose


COMPUTERS = {
    "timid": Computer("Timid Tess", "banks early"),
    "steady": Computer("Steady Eddie", "banks at 350"),
    "reckless": Computer("Reckless Rex", "wants 1000"),
    "master": Computer("The Master", "knows odds"),
}
POLICIES: dict[str, Policy] = {
    "timid": stopping_at(200),
    "steady": stopping_at(350),
    "reckless": stopping_at(1000),
    "master": winning.best_choice,
}


def next_action(state: ZilchState, computer: str) -> Action:
    """Selecting is an action of its own, so that people can see what the computer keeps."""
    if not state.turn.dice:
        return ROLL
    choice = POLICIES[computer](position_at(state))
    if not state.turn.selected:
        return Action(SELECT, state.turn.positions_of(choice.keep))
    return ROLL if choice.rolls_on else STOP
