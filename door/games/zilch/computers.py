"""The computer players. They roll the same dice as everybody, by the same rules."""

from collections.abc import Callable
from typing import NamedTuple

from door.core.dice import Dice
from door.games.zilch.odds import master
from door.games.zilch.rules import scoring, turns
from door.games.zilch.rules.position import Choice, Position, position_at
from door.games.zilch.rules.table import Table

Policy = Callable[[Position], Choice]


def stopping_at(enough: int) -> Policy:
    """Keep the most points, and roll on with six dice, under `enough`, or behind at the end."""

    def choose(position: Position) -> Choice:
        keep, points = scoring.keeps(position.dice)[0]
        total = position.turn_points + points
        if not position.may_stop(total):
            return Choice(keep, rolls_on=True)
        if position.is_last_turn and position.score + total <= max(position.rivals):
            return Choice(keep, rolls_on=True)
        if position.rivals_to_play == 0:
            return Choice(keep, rolls_on=False)
        return Choice(keep, position.dice_left(keep) == scoring.DICE or total < enough)

    return choose


class Computer(NamedTuple):
    name: str
    habit: str
    policy: Policy


COMPUTERS = {
    "timid": Computer("Timid Tess", "banks early", stopping_at(200)),
    "steady": Computer("Steady Eddie", "banks at 350", stopping_at(350)),
    "reckless": Computer("Reckless Rex", "wants 1000", stopping_at(1000)),
    "master": Computer("The Master", "knows odds", master.choose),
}


def step(table: Table, dice: Dice) -> Table:
    """The computer's next move: small enough for people to follow, as selecting is one."""
    place = table.current
    if not table.turn.dice:
        return turns.roll(table, place, dice)
    choice = COMPUTERS[table[place].temperament].policy(position_at(table))
    if not table.turn.selected:
        return turns.select(table, place, choice.keep).but(decisions=table.decisions + 1)
    return turns.roll(table, place, dice) if choice.rolls_on else turns.stop(table, place)
